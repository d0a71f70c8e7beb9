package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// generateFindCandidate emits a search for an offset at which text has the first, the middle and the last byte of
// pattern. If there is none, it returns the first offset at which a block no longer fits.
func generateFindCandidate() {
	avo.TEXT("findCandidateAVX2", avo.NOSPLIT, "func(text string, start int, pattern string) int")
	avo.Pragma("noescape")
	text, limit := loadSlice("text")
	pattern, lastIndex := loadSlice("pattern")
	avo.DECQ(lastIndex)
	middleIndex := copyRegister(lastIndex)
	avo.SHRQ(operand.U8(1), middleIndex)
	var addresses []reg.GPVirtual
	var expected []reg.VecVirtual
	for _, index := range []reg.GPVirtual{newZeroRegister(), middleIndex, lastIndex} {
		address, vector := avo.GP64(), avo.YMM()
		avo.LEAQ(operand.Mem{Base: text, Index: index, Scale: 1}, address)
		avo.VPBROADCASTB(operand.Mem{Base: pattern, Index: index, Scale: 1}, vector)
		addresses, expected = append(addresses, address), append(expected, vector)
	}
	offset := loadParameter("start")
	avo.SUBQ(lastIndex, limit)
	avo.SUBQ(operand.U8(blockBytes), limit)
	avo.SUBQ(operand.U8(blockBytes), offset)

	avo.Label("loop")
	avo.ADDQ(operand.U8(blockBytes), offset)
	avo.CMPQ(offset, limit)
	avo.JGT(operand.LabelRef("done"))
	var comparisons []reg.VecVirtual
	for i, address := range addresses {
		comparisons = append(comparisons, avo.YMM())
		avo.VPCMPEQB(operand.Mem{Base: address, Index: offset, Scale: 1}, expected[i], comparisons[i])
	}
	for _, isEqual := range comparisons[1:] {
		avo.VPAND(isEqual, comparisons[0], comparisons[0])
	}
	mask := extractMask(comparisons[0])
	avo.TESTL(mask.As32(), mask.As32())
	avo.JZ(operand.LabelRef("loop"))
	avo.TZCNTL(mask.As32(), mask.As32())
	avo.ADDQ(mask, offset)

	avo.Label("done")
	returnValues(offset)
}
