// Package spec holds what the generators for all processors must agree on.
package spec

// These repeat the constants of package simd.
const (
	PanelRows = 32
	TileCols  = 6
	ByteRows  = 128
	IndexBits = 13
)

// TanhLimit bounds the power of 2 in tanh(t) = (e^2t − 1)/(e^2t + 1). Beyond it the result is ±1 in any precision.
const TanhLimit = 60

// Precision describes a floating-point format.
type Precision struct {
	Name     string // in the names of routines
	Type     string
	Size     int // in bytes
	Mantissa int // stored bits
	// Exp2 is 2^r on [−½, ½] as a polynomial, highest power first. It ends in 1, so that 2^0 is exact.
	Exp2 []float64
}

// Double is float64. Its series is 1 + r·p(r), where p interpolates (2^r − 1)/r at the 11 Chebyshev nodes.
// The error is below the rounding of the result.
var Double = Precision{Type: "float64", Size: 8, Mantissa: 52, Exp2: []float64{
	4.4549605981865186e-10,
	7.072585949269223e-09,
	1.0178062445845774e-07,
	1.321544258792169e-06,
	1.525273382983612e-05,
	0.0001540353044173605,
	0.0013333558146416936,
	0.009618129107606888,
	0.0555041086648216,
	0.24022650695910097,
	0.6931471805599453,
	1,
}}

// Single is float32. Its series has the least relative error of its degree, 9.2e-8.
var Single = Precision{Name: "Single", Type: "float32", Size: 4, Mantissa: 23, Exp2: []float64{
	0.00132647273,
	0.00967151299,
	0.0555073358,
	0.240222424,
	0.693147004,
	1,
}}

// Shifter is the number whose addition rounds a value and leaves the whole number in the low bits.
func (p Precision) Shifter() float64 { return float64(uint64(3) << (p.Mantissa - 1)) }
