package modelfile

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svmlab/svmlab/solver/learn/metric"
	"github.com/svmlab/svmlab/solver/sparse"
)

// A term is a vector of a machine, with its coefficient.
type term struct {
	id   int // equal for the terms of one vector
	in   mat.Matrix
	row  int
	coef float64
}

// terms returns machine p as a sum over vectors, and its b.
// A linear machine becomes the single vector w, which is exact and takes the scaling in.
func (f *File) terms(p int) (terms []term, b float64) {
	w, b := f.Hyperplane(p)
	if w != nil {
		return []term{{id: p, in: withoutZeros(w), coef: 1}}, b
	}
	for k, row := range f.Machines[p].Support {
		terms = append(terms, term{row, f.Vectors, row, f.Machines[p].Coef[k]})
	}
	return terms, b
}

// vectorTable is the body of a LIBSVM model. Each vector is listed under a class, by that class's rank in Order,
// and has a coefficient against each other class. A model without classes lists all under the first of two.
type vectorTable struct {
	byRank [][]*vectorLine
	rho    []float64 // −b of each pair
	known  map[[2]int]*vectorLine
}

type vectorLine struct {
	term
	against []float64
}

func (t *vectorTable) add(v term, rank, rival int) {
	line := t.known[[2]int{v.id, rank}]
	if line == nil {
		line = &vectorLine{v, make([]float64, len(t.byRank)-1)}
		t.known[[2]int{v.id, rank}] = line
		t.byRank[rank] = append(t.byRank[rank], line)
	}
	if rival > rank {
		rival-- // a class has no column for itself
	}
	line.against[rival] = v.coef
}

func (f *File) vectorTable() *vectorTable {
	t := &vectorTable{byRank: make([][]*vectorLine, max(len(f.Order), 2)), known: map[[2]int]*vectorLine{}}
	p := 0
	for first := range t.byRank {
		for second := first + 1; second < len(t.byRank); second++ {
			if f.againstTheRest() {
				f.addDifference(t, first, second)
			} else {
				f.addMachine(t, p, first, second)
			}
			p++
		}
	}
	return t
}

func (f *File) addMachine(t *vectorTable, p, positive, negative int) {
	terms, b := f.terms(p)
	t.rho = append(t.rho, 0-b)
	for _, v := range terms {
		if v.coef < 0 && f.Task() == metric.Classification {
			t.add(v, negative, positive)
		} else {
			t.add(v, positive, negative)
		}
	}
}

// addDifference makes a pair of two machines against the rest, as gᵢ − gⱼ.
// The class with the highest g then wins all its pairs, and so the vote.
func (f *File) addDifference(t *vectorTable, i, j int) {
	ofI, bi := f.terms(i)
	ofJ, bj := f.terms(j)
	t.rho = append(t.rho, bj-bi)
	for _, v := range ofI {
		t.add(v, i, j)
	}
	for _, v := range ofJ {
		v.coef = -v.coef
		t.add(v, j, i)
	}
}

// withoutZeros returns w as one sparse row. Its last entry stays, to tell the number of features.
func withoutZeros(w []float64) mat.Matrix {
	var columns []int32
	var values []float64
	for j, value := range w {
		if value != 0 || j == len(w)-1 {
			columns = append(columns, int32(j))
			values = append(values, value)
		}
	}
	row, _ := sparse.New(len(w), []int{0, len(values)}, columns, values) // the columns ascend
	return row
}
