package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/svmlab/svmlab/solver/internal/simd/asm/spec"
)

// instruction takes its operands in Go's order, the destination last.
type instruction = func(...Op)

// isa is an instruction set and a precision that the routines are written for.
type isa struct {
	spec.Precision
	name  string
	lanes int
	vec   func() reg.VecVirtual
	group int // vectors of a panel row that the registers hold at once

	add, sub, mul, div, min, max instruction
	addProduct                   instruction // (x, y, sum): sum += x·y
	horner                       instruction // (c, x, sum): sum = sum·x + c
	addBits, shiftBits           instruction
	spread                       instruction
	moveOne, addProductOne       instruction // for a single value
}

func double(name string, lanes int, vec func() reg.VecVirtual, group int) isa {
	return isa{
		Precision: spec.Double, name: name, lanes: lanes, vec: vec, group: group,
		add: VADDPD, sub: VSUBPD, mul: VMULPD, div: VDIVPD, min: VMINPD, max: VMAXPD,
		addProduct: VFMADD231PD, horner: VFMADD213PD, addBits: VPADDQ, shiftBits: VPSLLQ,
		spread: VBROADCASTSD, moveOne: VMOVSD, addProductOne: VFMADD231SD,
	}
}

func single(name string, lanes int, vec func() reg.VecVirtual) isa {
	return isa{
		Precision: spec.Single, name: name, lanes: lanes, vec: vec, group: 2,
		add: VADDPS, sub: VSUBPS, mul: VMULPS, div: VDIVPS, min: VMINPS, max: VMAXPS,
		addProduct: VFMADD231PS, horner: VFMADD213PS, addBits: VPADDD, shiftBits: VPSLLD,
		spread: VBROADCASTSS, moveOne: VMOVSS, addProductOne: VFMADD231SS,
	}
}

// bytes is the size of a vector.
func (a isa) bytes() int { return a.Size * a.lanes }

// panelBytes is the size of one feature of a panel, and of one column of a tile.
func (a isa) panelBytes() int { return a.Size * panelRows }

// addMinimum is addProduct with min(x, y) in place of x·y.
func (a isa) addMinimum(ops ...Op) {
	least := a.vec()
	a.min(ops[0], ops[1], least)
	a.add(least, ops[2], ops[2])
}
