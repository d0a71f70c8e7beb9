// Command assembly generates the AVX2 kernels of internal/bytescan.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const blockBytes = 32

func main() {
	avo.ConstraintExpr("!purego")
	generateFindUnescaped()
	generateSkipPlainJSON()
	generateUnescapeShort()
	generateEscapeShort()
	generateFindClosingBracket()
	generateSkipValidString()
	generateFindCandidate()
	generateFilterPairs()
	generateSkipToBase64Run()
	avo.Generate()
}

// broadcastRegister returns a vector with the low byte of source in every lane.
func broadcastRegister(source reg.GPVirtual) reg.VecVirtual {
	vector := avo.YMM()
	avo.VMOVD(source.As32(), vector.AsX())
	avo.VPBROADCASTB(vector.AsX(), vector)
	return vector
}

func broadcastByte(b byte) reg.VecVirtual {
	source := avo.GP32()
	avo.MOVL(operand.U32(b), source)
	return broadcastRegister(source)
}

// extractMask returns the top bit of each lane of vector.
func extractMask(vector reg.VecVirtual) reg.GPVirtual {
	mask := avo.GP64()
	avo.VPMOVMSKB(vector, mask.As32())
	return mask
}

func compareBytes(a, b reg.VecVirtual) reg.VecVirtual {
	isEqual := avo.YMM()
	avo.VPCMPEQB(a, b, isEqual)
	return isEqual
}

func copyRegister(source reg.GPVirtual) reg.GPVirtual {
	duplicate := avo.GP64()
	avo.MOVQ(source, duplicate)
	return duplicate
}

func loadParameter(name string) reg.GPVirtual {
	value := avo.GP64()
	avo.Load(avo.Param(name), value)
	return value
}

// loadSlice returns the address and the length of a string or slice parameter.
func loadSlice(name string) (base, length reg.GPVirtual) {
	base, length = avo.GP64(), avo.GP64()
	avo.Load(avo.Param(name).Base(), base)
	avo.Load(avo.Param(name).Len(), length)
	return base, length
}

func returnValues(values ...reg.GPVirtual) {
	for index, value := range values {
		avo.Store(value, avo.ReturnIndex(index))
	}
	avo.VZEROUPPER()
	avo.RET()
}
