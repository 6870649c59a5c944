package words

import "strings"

// A word is found by samples if it has at least shortestSampled bytes, as the stride shrinks with it.
const (
	sampleSize      = 4
	shortestSampled = 6
	longestStride   = 8
	mostSampled     = 30
)

// anySampled looks for all the long words in one pass. It takes four bytes of the text at a stride that
// cannot step over the shortest word, and looks closer only where some word starts with them or just before.
func anySampled(text string, words []string) bool {
	stride := longestStride
	for _, word := range words {
		if len(word) >= shortestSampled {
			stride = min(stride, len(word)-sampleSize+1)
		}
	}
	// The parts of the words are numbered from 1. Those of one hash form a chain, from last to earlier.
	var last [1 << hashBits]uint8
	var earlier [mostSampled*longestStride + 1]uint8
	for i, word := range words {
		for offset := 0; offset < stride && len(word) >= shortestSampled; offset++ {
			part, hash := uint8(i*longestStride+offset+1), hashOf(word[offset:])
			earlier[part], last[hash] = last[hash], part
		}
	}
	for at := nextMarked(text, 0, stride, &last); at >= 0; at = nextMarked(text, at+stride, stride, &last) {
		for part := last[hashOf(text[at:])]; part != 0; part = earlier[part] {
			word, start := words[(part-1)/longestStride], at-int(part-1)%longestStride
			if start >= 0 && strings.HasPrefix(text[start:], word) {
				return true
			}
		}
	}
	return false
}

// nextMarked is a function of its own so that its loop keeps all in registers.
//
//go:noinline
func nextMarked(text string, at, stride int, marks *[1 << hashBits]uint8) int {
	for ; at >= 0 && at <= len(text)-sampleSize; at += stride {
		if marks[hashOf(text[at:at+sampleSize])] != 0 {
			return at
		}
	}
	return -1
}

const hashBits = 12

func hashOf(s string) uint32 {
	_ = s[sampleSize-1]
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24) * 0x9E3779B1 >> (32 - hashBits)
}
