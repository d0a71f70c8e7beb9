package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func loadNibbleTable(name string) reg.VecVirtual {
	table := avo.YMM()
	avo.VBROADCASTI128(operand.Mem{Base: loadParameter(name)}, table)
	return table
}

// generateUnescapeShort replaces each backslash in a block with the value of its escape, and removes the escaped bytes
// with one shuffle for each eight. It stops before the last block, or one with an escape that is not in letters.
func generateUnescapeShort() {
	const groupBytes = 8
	avo.TEXT("unescapeShortAVX2", avo.NOSPLIT,
		"func(destination []byte, source string, letters, values *[16]byte, shuffles *[256]uint64) (written, read int)")
	avo.Pragma("noescape")
	destination, _ := loadSlice("destination")
	source, limit := loadSlice("source")
	letters, values, shuffles := loadNibbleTable("letters"), loadNibbleTable("values"), loadParameter("shuffles")
	backslashes, threeBits, fourBits := broadcastByte('\\'), broadcastByte(7), broadcastByte(15)
	written, read := newZeroRegister(), newZeroRegister()
	avo.SUBQ(operand.U8(blockBytes), limit)
	input := operand.Mem{Base: source, Index: read, Scale: 1}

	avo.Label("loop")
	avo.CMPQ(read, limit)
	avo.JGE(operand.LabelRef("done"))
	block, next, slots, lookedUp := avo.YMM(), avo.YMM(), avo.YMM(), avo.YMM()
	avo.VMOVDQU(input, block)
	avo.VMOVDQU(input.Offset(1), next)
	// This matches bytescan.hashEscapeLetter.
	avo.VPSRLW(operand.U8(5), next, slots)
	avo.VPAND(threeBits, slots, slots)
	avo.VPADDB(next, slots, slots)
	avo.VPAND(fourBits, slots, slots)
	isBackslash := compareBytes(block, backslashes)
	isEscaped := window{blocks: []reg.VecVirtual{block}}.matchEscaped(extractMask(isBackslash), newZeroRegister())
	avo.VPSHUFB(slots, letters, lookedUp)
	isUnknown := copyRegister(isEscaped)
	avo.SHRQ(operand.U8(1), isUnknown)
	avo.ANDNL(isUnknown.As32(), extractMask(compareBytes(lookedUp, next)).As32(), isUnknown.As32())
	avo.JNZ(operand.LabelRef("done"))
	avo.VPSHUFB(slots, values, lookedUp)
	avo.VPBLENDVB(isBackslash, lookedUp, block, block)

	group := avo.XMM()
	for first := 0; first < blockBytes; first += groupBytes {
		if first%(2*groupBytes) == 0 {
			avo.VEXTRACTI128(operand.U8(first/(2*groupBytes)), block, group)
		} else {
			avo.VPSRLDQ(operand.U8(groupBytes), group, group)
		}
		removed, packed := avo.GP64(), avo.XMM()
		avo.MOVBLZX(isEscaped.As8L(), removed.As32())
		avo.SHRQ(operand.U8(groupBytes), isEscaped)
		avo.VMOVQ(operand.Mem{Base: shuffles, Index: removed, Scale: groupBytes}, packed)
		avo.VPSHUFB(packed, group, packed)
		avo.VMOVQ(packed, operand.Mem{Base: destination, Index: written, Scale: 1, Disp: first})
		avo.POPCNTL(removed.As32(), removed.As32())
		avo.SUBQ(removed, written)
	}
	avo.ADDQ(operand.U8(blockBytes), written)
	avo.ADDQ(operand.U8(blockBytes), read)
	// The block can end inside an escape. A branch, unlike an addition, lets the next block start at once.
	avo.TESTQ(isEscaped, isEscaped)
	avo.JZ(operand.LabelRef("loop"))
	avo.INCQ(read)
	avo.JMP(operand.LabelRef("loop"))

	avo.Label("done")
	returnValues(written, read)
}
