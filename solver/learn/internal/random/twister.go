// Package random draws the very numbers that NumPy, R and the GNU C library draw from a seed.
package random

// twister is MT19937 (Matsumoto and Nishimura, 1998). NumPy and R differ in how they fill its state.
type twister struct {
	state [624]uint32
	next  int // the word to renew and return
}

func (t *twister) uint32() uint32 {
	const size, shift = len(t.state), 397
	i := t.next
	t.next = (i + 1) % size
	joined := t.state[i]&0x80000000 | t.state[t.next]&0x7fffffff
	t.state[i] = t.state[(i+shift)%size] ^ joined>>1 ^ (joined&1)*0x9908b0df

	y := t.state[i]
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}
