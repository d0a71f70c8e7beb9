package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const laneCount = 8

func broadcastWord(word uint16) reg.VecVirtual {
	source, vector := avo.GP32(), avo.YMM()
	avo.MOVL(operand.U32(word), source)
	avo.VMOVD(source, vector.AsX())
	avo.VPBROADCASTW(vector.AsX(), vector)
	return vector
}

// loadLaneShifts returns, at each index from 1 on, the shuffle that moves a broadcast entry up by that many lanes.
func loadLaneShifts() (shifts [laneCount]reg.VecVirtual) {
	const entryBytes, zeroByte = 2 * laneCount, 0x80
	controls := avo.GLOBL("laneShifts", avo.RODATA|avo.NOPTR)
	for lanes := 1; lanes < laneCount; lanes++ {
		control := make([]byte, blockBytes)
		for i := range control {
			if control[i] = byte(i - 2*lanes); control[i] >= entryBytes {
				control[i] = zeroByte
			}
		}
		avo.DATA((lanes-1)*blockBytes, operand.String(control))
		shifts[lanes] = avo.YMM()
		avo.VMOVDQU(controls.Offset((lanes-1)*blockBytes), shifts[lanes])
	}
	return shifts
}

// encodePairs writes the table index of each offset to buffer: for each block, the even offsets and then the odd ones.
// It is a pass of its own, because a load that closely follows a wider store is slow.
func encodePairs(buffer operand.Mem) {
	// These match bytescan.EncodePair.
	pairMask, pairWeights := broadcastWord(0x7f5f), broadcastWord(100<<8|1)
	text, blockCount, cursor := loadParameter("text"), loadParameter("blockCount"), avo.GP64()
	avo.LEAQ(buffer, cursor)
	avo.Label("encode")
	for parity := range 2 {
		pairs := avo.YMM()
		avo.VPAND(operand.Mem{Base: text, Disp: parity - 1}, pairMask, pairs)
		avo.VPMADDUBSW(pairWeights, pairs, pairs)
		avo.VPADDW(pairs, pairs, pairs) // An address scales by at most half an entry.
		avo.VMOVDQU(pairs, operand.Mem{Base: cursor, Disp: parity * blockBytes})
	}
	avo.ADDQ(operand.U8(blockBytes), text)
	avo.ADDQ(operand.U8(2*blockBytes), cursor)
	avo.DECQ(blockCount)
	avo.JNZ(operand.LabelRef("encode"))
}

// generateFilterPairs combines eight table entries into one vector, whose low half has the results of their offsets,
// and whose high half is the next state.
func generateFilterPairs() {
	const chunkBytes = 1024 // bytescan.ChunkBytes.
	avo.TEXT("filterPairsAVX2", 0,
		"func(table, state *[8]uint16, text *byte, rejects *uint16, passed *uint64, blockCount int)")
	avo.Pragma("noescape")
	buffer, cursor := avo.AllocLocal(2*chunkBytes), avo.GP64()
	encodePairs(buffer)
	table, statePointer := loadParameter("table"), loadParameter("state")
	rejects, passed, blockCount := loadParameter("rejects"), loadParameter("passed"), loadParameter("blockCount")
	shifts, indexes, state, allOnes := loadLaneShifts(), operand.Mem{Base: cursor}, avo.YMM(), broadcastWord(0xffff)
	avo.VMOVDQU(operand.Mem{Base: statePointer}, state.AsX())
	avo.LEAQ(buffer, cursor)

	avo.Label("loop")
	for first := 0; first < blockBytes; first += laneCount {
		combined := avo.YMM()
		for lane := range laneCount {
			offset, index, entry := first+lane, avo.GP64(), avo.YMM()
			avo.MOVWLZX(indexes.Offset(offset%2*blockBytes+offset/2*2), index.As32())
			address := operand.Mem{Base: table, Index: index, Scale: 8}
			if lane == 0 {
				avo.VMOVDQU(address, combined.AsX())
				continue
			}
			avo.VBROADCASTI128(address, entry)
			avo.VPSHUFB(shifts[lane], entry, entry)
			avo.VPOR(entry, combined, combined)
		}
		results := avo.XMM()
		avo.VPOR(state.AsX(), combined.AsX(), results)
		avo.VEXTRACTI128(operand.U8(1), combined, state.AsX())
		avo.VMOVDQU(results, operand.Mem{Base: rejects, Disp: 2 * first})
		avo.VPCMPEQW(allOnes.AsX(), results, results)
		avo.VPACKSSWB(results, results, results)
		mask := extractMask(results)
		avo.NOTL(mask.As32())
		avo.MOVB(mask.As8(), operand.Mem{Base: passed, Disp: first / laneCount})
	}
	avo.ADDQ(operand.U8(2*blockBytes), cursor)
	avo.ADDQ(operand.U8(2*blockBytes), rejects)
	avo.ADDQ(operand.U8(blockBytes/8), passed)
	avo.DECQ(blockCount)
	avo.JNZ(operand.LabelRef("loop"))

	avo.VMOVDQU(state.AsX(), operand.Mem{Base: statePointer})
	returnValues()
}
