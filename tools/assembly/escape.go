package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// generateEscapeShort copies whole blocks, and overwrites each from its first special byte on.
// It stops before the last block of source or of destination.
func generateEscapeShort() {
	avo.TEXT("escapeShortAVX2", avo.NOSPLIT,
		"func(destination []byte, source string, table *[256]byte) (written, read int)")
	avo.Pragma("noescape")
	destination, writeLimit := loadSlice("destination")
	source, readLimit := loadSlice("source")
	table, matchSpecial := loadParameter("table"), prepareSpecialMatcher()
	written, read := newZeroRegister(), newZeroRegister()
	avo.SUBQ(operand.U8(blockBytes), readLimit)
	avo.SUBQ(operand.U8(blockBytes), writeLimit)
	input, output := operand.Mem{Base: source, Index: read, Scale: 1},
		operand.Mem{Base: destination, Index: written, Scale: 1}

	avo.Label("loop")
	avo.CMPQ(read, readLimit)
	avo.JGT(operand.LabelRef("done"))
	avo.CMPQ(written, writeLimit)
	avo.JGE(operand.LabelRef("done"))
	block := avo.YMM()
	avo.VMOVDQU(input, block)
	avo.VMOVDQU(block, output)
	count := extractMask(matchSpecial(block))
	avo.TZCNTL(count.As32(), count.As32())
	avo.ADDQ(count, read)
	avo.ADDQ(count, written)
	avo.CMPQ(count, operand.U8(blockBytes))
	avo.JEQ(operand.LabelRef("loop"))

	letter := avo.GP64()
	avo.MOVBQZX(input, letter)
	avo.MOVBQZX(operand.Mem{Base: table, Index: letter, Scale: 1}, letter)
	avo.TESTQ(letter, letter)
	avo.JZ(operand.LabelRef("done"))
	avo.MOVB(operand.U8('\\'), output)
	avo.MOVB(letter.As8(), output.Offset(1))
	avo.INCQ(read)
	avo.ADDQ(operand.U8(2), written)
	avo.JMP(operand.LabelRef("loop"))

	avo.Label("done")
	returnValues(written, read)
}
