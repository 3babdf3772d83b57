package learn

import "slices"

// Elect returns the class that the decision values of one row stand for, as Classify does.
// g gives the value of each of Machines, and is asked for no more of them than the outcome needs.
func (m *Model) Elect(g func(machine int) float64) int {
	switch first := m.Machines[0]; {
	case len(m.Machines) == 1:
		positive, negative := first.Positive, first.Negative
		if m.Order == nil {
			positive, negative = 1, 0
		}
		if g(0) > 0 {
			return positive
		}
		return negative
	case first.Negative == NoClass:
		return m.Order[least(len(m.Order), func(rank int) float64 { return -g(rank) })]
	case m.Voting == LeastLoss:
		return m.Order[least(len(m.Order), func(rank int) float64 { return m.hingeLoss(rank, g) })]
	}
	return m.Order[m.fewestDefeats(g)]
}

// least returns the first of 0…n−1 with the least cost.
func least(n int, cost func(int) float64) int {
	best, lowest := 0, cost(0)
	for i := 1; i < n; i++ {
		if c := cost(i); c < lowest {
			best, lowest = i, c
		}
	}
	return best
}

// pair returns the index of the machine for the places i < j in Order.
func (m *Model) pair(i, j int) int { return i*(2*len(m.Order)-i-1)/2 + j - i - 1 }

func (m *Model) hingeLoss(rank int, g func(int) float64) (loss float64) {
	for rival := range m.Order {
		if rival > rank {
			loss += max(0, 1-g(m.pair(rank, rival)))
		} else if rival < rank {
			loss += max(0, 1+g(m.pair(rival, rank)))
		}
	}
	return loss
}

// fewestDefeats returns the first place in Order with the most wins. The class with the fewest defeats so far
// meets all its rivals, until one that has met them all still has the fewest. Defeats only grow, so that is
// the outcome of the whole vote, for about k·ln k of its k²/2 decision values.
func (m *Model) fewestDefeats(g func(int) float64) int {
	defeats, finished := make([]int, len(m.Order)), make([]bool, len(m.Order))
	for {
		leader := slices.Index(defeats, slices.Min(defeats))
		if finished[leader] {
			return leader
		}
		finished[leader] = true
		for rival, met := range finished {
			if met {
				continue
			}
			positive, negative := min(leader, rival), max(leader, rival)
			if g(m.pair(positive, negative)) > 0 {
				defeats[negative]++
			} else {
				defeats[positive]++
			}
		}
	}
}
