//go:generate go -C ../../tools/assembly run . -pkg bytescan -out ../../internal/bytescan/kernels_amd64.s -stubs ../../internal/bytescan/kernels_amd64.go

// Package bytescan has the processor's hottest byte loops. Each has an AVX2 kernel and a portable equivalent,
// which the build tag purego selects.
package bytescan

// blockBytes is the width of a vector.
const blockBytes = 32
