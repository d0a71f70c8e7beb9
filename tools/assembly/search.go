package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// window holds the blocks of one iteration of a search. The last window overlaps the previous one, by shift bytes.
type window struct {
	blocks []reg.VecVirtual
	shift  reg.GPVirtual
}

// generateSearch emits a loop that returns the first offset from the parameter start on whose bit computeMask sets,
// or the length of the parameter text. Each iteration reads blockCount blocks, which is 1 or 2.
func generateSearch(blockCount int, computeMask func(window) reg.GPVirtual) {
	windowBytes := blockCount * blockBytes
	text, length := loadSlice("text")
	offset, lastWindow := loadParameter("start"), avo.GP64()
	avo.LEAQ(operand.Mem{Base: length, Disp: -windowBytes}, lastWindow)
	avo.SUBQ(operand.U8(windowBytes), offset)

	avo.Label("loop")
	avo.ADDQ(operand.U8(windowBytes), offset)
	avo.CMPQ(offset, length)
	avo.JGE(operand.LabelRef("absent"))
	windowStart, w := copyRegister(offset), window{shift: copyRegister(offset)}
	avo.CMPQ(windowStart, lastWindow)
	avo.CMOVQGT(lastWindow, windowStart)
	avo.SUBQ(windowStart, w.shift)
	for index := range blockCount {
		w.blocks = append(w.blocks, avo.YMM())
		avo.VMOVDQU(operand.Mem{Base: text, Index: windowStart, Scale: 1, Disp: index * blockBytes}, w.blocks[index])
	}
	mask := computeMask(w)
	avo.TESTQ(mask, mask)
	avo.JZ(operand.LabelRef("loop"))
	avo.TZCNTQ(mask, mask)
	avo.ADDQ(mask, offset)
	returnValues(offset)

	avo.Label("absent")
	returnValues(length)
}

// matchFunc returns a mask of the bytes whose lanes compare sets.
func (w window) matchFunc(compare func(block reg.VecVirtual) reg.VecVirtual) reg.GPVirtual {
	mask := extractMask(compare(w.blocks[0]))
	for _, block := range w.blocks[1:] {
		highMask := extractMask(compare(block))
		avo.SHLQ(operand.U8(blockBytes), highMask)
		avo.ORQ(highMask, mask)
	}
	avo.SHRXQ(w.shift, mask, mask)
	return mask
}

// matchAny returns a mask of the bytes that equal a lane of one of vectors.
func (w window) matchAny(vectors ...reg.VecVirtual) reg.GPVirtual {
	return w.matchFunc(func(block reg.VecVirtual) reg.VecVirtual {
		isEqual := compareBytes(block, vectors[0])
		for _, vector := range vectors[1:] {
			avo.VPOR(compareBytes(block, vector), isEqual, isEqual)
		}
		return isEqual
	})
}

// matchEscaped returns a mask of the bytes after odd runs of backslashes, with one subtraction, as simdjson does.
// carry is 1 if the first byte of the window is escaped, and is updated for the next window.
func (w window) matchEscaped(isBackslash, carry reg.GPVirtual) reg.GPVirtual {
	oddBits, starts, boundaries := avo.GP64(), avo.GP64(), avo.GP64()
	avo.MOVQ(operand.U64(0xaaaaaaaaaaaaaaaa), oddBits)
	// boundaries gets a bit for each backslash that escapes, and for each other byte that is escaped.
	avo.ANDNQ(isBackslash, carry, starts)
	avo.LEAQ(operand.Mem{Base: starts, Index: starts, Scale: 1}, boundaries)
	avo.ORQ(oddBits, boundaries)
	avo.SUBQ(starts, boundaries)
	avo.XORQ(oddBits, boundaries)
	isEscaped := copyRegister(isBackslash)
	avo.ORQ(carry, isEscaped)
	avo.XORQ(boundaries, isEscaped)
	avo.ANDQ(isBackslash, boundaries)
	avo.SHRQ(operand.U8(len(w.blocks)*blockBytes-1), boundaries)
	avo.MOVQ(boundaries, carry)
	return isEscaped
}

func generateFindUnescaped() {
	avo.TEXT("findUnescapedAVX2", avo.NOSPLIT, "func(text string, start int, quote byte) int")
	avo.Pragma("noescape")
	quoteByte, carry := avo.GP32(), newZeroRegister()
	avo.Load(avo.Param("quote"), quoteByte)
	quotes, backslashes := broadcastRegister(quoteByte), broadcastByte('\\')
	generateSearch(1, func(w window) reg.GPVirtual {
		return clearBits(w.matchAny(quotes), w.matchEscaped(w.matchAny(backslashes), carry))
	})
}

func generateSkipPlainJSON() {
	avo.TEXT("skipPlainJSONAVX2", avo.NOSPLIT, "func(text string, start int) int")
	avo.Pragma("noescape")
	matchSpecial := prepareSpecialMatcher()
	generateSearch(1, func(w window) reg.GPVirtual { return w.matchFunc(matchSpecial) })
}

// prepareSpecialMatcher returns a comparison for quotes, backslashes, control characters and non-ASCII bytes.
func prepareSpecialMatcher() func(block reg.VecVirtual) reg.VecVirtual {
	quotes, backslashes, spaces := broadcastByte('"'), broadcastByte('\\'), broadcastByte(' ')
	return func(block reg.VecVirtual) reg.VecVirtual {
		// The comparison is signed, so bytes above 0x7f are less than a space.
		isSpecial := avo.YMM()
		avo.VPCMPGTB(block, spaces, isSpecial)
		avo.VPOR(compareBytes(block, quotes), isSpecial, isSpecial)
		avo.VPOR(compareBytes(block, backslashes), isSpecial, isSpecial)
		return isSpecial
	}
}

func newZeroRegister() reg.GPVirtual {
	zero := avo.GP64()
	avo.XORL(zero.As32(), zero.As32())
	return zero
}

// clearBits returns mask without the bits of excluded.
func clearBits(mask, excluded reg.GPVirtual) reg.GPVirtual {
	result := avo.GP64()
	avo.ANDNQ(mask, excluded, result)
	return result
}
