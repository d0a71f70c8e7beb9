package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// generateFindClosingBracket emits a search for the bracket that closes the one at start. It can stop instead at a
// backslash outside strings, which matchEscaped would misread.
func generateFindClosingBracket() {
	avo.TEXT("findClosingBracketAVX2", avo.NOSPLIT, "func(text string, start int) int")
	avo.Pragma("noescape")
	quotes, backslashes, caseBits := broadcastByte('"'), broadcastByte('\\'), broadcastByte('{'^'[')
	openingBraces, closingBraces := broadcastByte('{'), broadcastByte('}')
	escapeCarry, stringCarry, depth := newZeroRegister(), newZeroRegister(), newZeroRegister()
	generateSearch(2, func(w window) reg.GPVirtual {
		isBackslash := w.matchAny(backslashes)
		isInString := matchStrings(clearBits(w.matchAny(quotes), w.matchEscaped(isBackslash, escapeCarry)), stringCarry)
		stops := clearBits(isBackslash, isInString)
		avo.JNZ(operand.LabelRef("counted"))

		// With the case bit set, square brackets equal braces.
		for _, block := range w.blocks {
			avo.VPOR(caseBits, block, block)
		}
		isOpening := w.matchAny(openingBraces)
		avo.ANDNQ(w.matchAny(openingBraces, closingBraces), isInString, stops)
		avo.JZ(operand.LabelRef("counted"))

		avo.Label("count")
		index := avo.GP64()
		avo.TZCNTQ(stops, index)
		avo.SHRXQ(index, isOpening, index)
		avo.ANDL(operand.U8(1), index.As32())
		avo.LEAQ(operand.Mem{Base: depth, Index: index, Scale: 2}, depth)
		avo.DECQ(depth)
		avo.JZ(operand.LabelRef("counted"))
		avo.BLSRQ(stops, stops)
		avo.JNZ(operand.LabelRef("count"))
		avo.Label("counted")
		return stops
	})
}

// matchStrings returns the prefix XOR of isQuote, which covers each string from its opening quote on. carry has all
// bits set if the window starts in a string, and is updated for the next window.
func matchStrings(isQuote, carry reg.GPVirtual) reg.GPVirtual {
	ones, product, isInString := avo.XMM(), avo.XMM(), avo.GP64()
	avo.VPCMPEQB(ones, ones, ones)
	avo.VMOVQ(isQuote, product)
	avo.VPCLMULQDQ(operand.U8(0), ones, product, product)
	avo.VMOVQ(product, isInString)
	avo.XORQ(carry, isInString)
	avo.MOVQ(isInString, carry)
	avo.SARQ(operand.U8(63), carry)
	return isInString
}

func generateSkipValidString() {
	avo.TEXT("skipValidStringAVX2", avo.NOSPLIT, "func(text string, start int) int")
	avo.Pragma("noescape")
	quotes, backslashes, lastControls := broadcastByte('"'), broadcastByte('\\'), broadcastByte(' '-1)
	letters := []reg.VecVirtual{broadcastByte('n'), broadcastByte('r'), broadcastByte('t')}
	carry := newZeroRegister()
	generateSearch(2, func(w window) reg.GPVirtual {
		isBackslash := w.matchAny(backslashes)
		isEscaped := w.matchEscaped(isBackslash, carry)
		// A quote is a stop unless it is escaped, and any other byte is one if it is escaped, with these exceptions.
		stops := clearBits(clearBits(isEscaped, isBackslash), w.matchAny(letters...))
		avo.XORQ(w.matchAny(quotes), stops)
		avo.ORQ(w.matchFunc(func(block reg.VecVirtual) reg.VecVirtual {
			clamped := avo.YMM()
			avo.VPMINUB(block, lastControls, clamped)
			return compareBytes(block, clamped)
		}), stops)
		return stops
	})
}
