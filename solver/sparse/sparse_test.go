package sparse

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestMatrixAndSelect(t *testing.T) {
	m, err := New(3, []int{0, 2, 2, 3}, []int32{0, 2, 1}, []float64{4, 5, 6})
	if err != nil {
		t.Fatal(err)
	}
	if want := mat.NewDense(3, 3, []float64{4, 0, 5, 0, 0, 0, 0, 6, 0}); !mat.Equal(m, want) ||
		!mat.Equal(m.T(), want.T()) {
		t.Errorf("got\n%v", mat.Formatted(m))
	}
	if got := m.Select([]int{2, 0}); !mat.Equal(got, mat.NewDense(2, 3, []float64{0, 6, 0, 4, 0, 5})) {
		t.Errorf("selected\n%v", mat.Formatted(got))
	}
}

func TestNewRefusesBadLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		starts []int
		index  []int32
	}{
		"no starts":       {nil, []int32{0, 1}},
		"falling starts":  {[]int{0, 3, 2}, []int32{0, 1}},
		"too few indices": {[]int{0, 2}, []int32{0}},
		"unsorted":        {[]int{0, 2}, []int32{1, 0}},
		"repeated":        {[]int{0, 2}, []int32{1, 1}},
		"negative":        {[]int{0, 2}, []int32{-1, 1}},
		"too wide":        {[]int{0, 2}, []int32{0, 3}},
	} {
		if _, err := New(3, c.starts, c.index, []float64{1, 2}); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
