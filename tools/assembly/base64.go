package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// newRangeTest returns a function that emits the test of whether each byte is within [low, high].
func newRangeTest(low, high byte) func(block reg.VecVirtual) reg.VecVirtual {
	// The addition moves the range to the lowest signed values.
	bias, limit := broadcastByte(0x80-low), broadcastByte(0x80+high-low+1)
	return func(block reg.VecVirtual) reg.VecVirtual {
		isWithin := avo.YMM()
		avo.VPADDB(bias, block, isWithin)
		avo.VPCMPGTB(isWithin, limit, isWithin)
		return isWithin
	}
}

// generateSkipToBase64Run tests two blocks at a time, and advances so that each run is wholly inside one such test.
func generateSkipToBase64Run() {
	const runBytes = 24 // bytescan.Base64RunBytes.
	avo.TEXT("skipToBase64RunAVX2", avo.NOSPLIT, "func(text string, start int) int")
	avo.Pragma("noescape")
	text, limit := loadSlice("text")
	offset, caseBits, pluses := loadParameter("start"), broadcastByte(0x20), broadcastByte('+')
	testLowercase, testSlashOrDigit := newRangeTest('a', 'z'), newRangeTest('/', '9')
	avo.SUBQ(operand.U8(2*blockBytes), limit)

	avo.Label("loop")
	avo.CMPQ(offset, limit)
	avo.JGT(operand.LabelRef("done"))
	var masks [2]reg.GPVirtual
	for index := range masks {
		block, folded := avo.YMM(), avo.YMM()
		avo.VMOVDQU(operand.Mem{Base: text, Index: offset, Scale: 1, Disp: index * blockBytes}, block)
		avo.VPOR(caseBits, block, folded)
		isDigit := testLowercase(folded)
		avo.VPOR(testSlashOrDigit(block), isDigit, isDigit)
		avo.VPOR(compareBytes(block, pluses), isDigit, isDigit)
		masks[index] = extractMask(isDigit)
	}
	runStarts := masks[0]
	avo.SHLQ(operand.U8(blockBytes), masks[1])
	avo.ORQ(masks[1], runStarts)
	for length := 1; length < runBytes; length *= 2 {
		shifted := copyRegister(runStarts)
		avo.SHRQ(operand.U8(min(length, runBytes-length)), shifted)
		avo.ANDQ(shifted, runStarts)
	}
	avo.JNZ(operand.LabelRef("found"))
	avo.ADDQ(operand.U8(2*blockBytes-runBytes+1), offset)
	avo.JMP(operand.LabelRef("loop"))

	avo.Label("found")
	avo.TZCNTQ(runStarts, runStarts)
	avo.ADDQ(runStarts, offset)
	avo.Label("done")
	returnValues(offset)
}
