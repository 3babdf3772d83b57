package random

// Glibc is rand() of the GNU C library, which LIBSVM uses on Linux: rᵢ = rᵢ₋₃ + rᵢ₋₃₁ mod 2³², less its lowest bit.
type Glibc struct {
	recent [31]uint32
	next   int // the place of rᵢ₋₃
}

// NewGlibc returns the generator after srand(seed). A program that never calls srand has the seed 1.
func NewGlibc(seed uint32) *Glibc {
	const modulus, discarded = 1<<31 - 1, 310
	r := new(Glibc)
	value := int64(int32(max(seed, 1)))
	for i := range r.recent {
		r.recent[i] = uint32(value)
		value = (16807*value%modulus + modulus) % modulus
	}
	for range discarded {
		r.rand()
	}
	return r
}

func (r *Glibc) rand() int {
	oldest := (r.next + 3) % len(r.recent)
	r.recent[oldest] += r.recent[r.next]
	r.next = (r.next + 1) % len(r.recent)
	return int(r.recent[oldest] >> 1)
}

// Shuffle is LIBSVM's shuffle, from the front. It draws a number for the last item too.
func (r *Glibc) Shuffle(items []int) {
	for i := range items {
		j := i + r.rand()%(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}
