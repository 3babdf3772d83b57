//go:build !amd64 || purego

package simd

func assembly() []instructionSet { return nil }
