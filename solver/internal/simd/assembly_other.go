//go:build !(amd64 || arm64) || purego

package simd

func assembly() []instructionSet { return nil }
