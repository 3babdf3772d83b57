package verdict

import (
	"fmt"
	"os"
)

func debug(what string, args ...any) {
	if os.Getenv("VDEBUG") == "" {
		return
	}
	fmt.Print("    ", what)
	var show func(a any)
	show = func(a any) {
		switch v := a.(type) {
		case *track:
			fmt.Printf(" %v k%d c%.0f fl%d cov %.2f ch %.2f top %v cell %.1f %v sol %.2f stands %v rules %v shade %v", v.pair, v.pen.kind, v.pen.contrast, v.pen.flank, v.coverage, v.chance, v.onTop, v.cell, tallyOf(v.states), v.solidity(), v.stands(), v.onRules(), v.drawing.Lattice == nil)
		case other:
			fmt.Printf(" [k%d c%.0f n%d far%d at%.0f sol%.2f %v %.2f]", v.Kind, v.Contrast, len(v.Marks), len(v.far), v.far[len(v.far)/2], v.Solidity, v.contour, v.level)
		case []other:
			for _, o := range v[:min(len(v), 8)] {
				show(o)
			}
		default:
			fmt.Print(" ", a)
		}
	}
	for _, a := range args {
		show(a)
	}
	fmt.Println()
}
