package git

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"iter"
	"slices"
	"strings"
)

// The format is that of gitformat-index(5). go-git's decoder refuses split and
// sparse indexes, and reads only the one hash that it was compiled for.

const (
	// maxIndexSize bounds the file, and its paths once they are expanded.
	maxIndexSize         = 256 << 20
	sha1Size, sha256Size = 20, 32

	statSize     = 40
	extendedFlag = 0x4000
)

var errBadIndex = errors.New("not an index of version 2 to 4 within the limit")

// index is what an index file says of paths.
type index struct {
	// paths has an empty one for an entry that only replaces one of the shared index.
	paths []string
	// shared is the hash of the index that a split one builds on.
	shared string
	// deleted is the words of an EWAH bitmap of the shared entries that are gone.
	deleted []byte
}

// cursor yields zeros once the data has run out.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) take(n uint64) []byte {
	if c.failed = c.failed || n > uint64(len(c.rest)); c.failed {
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) number(size uint64) (n uint64) {
	for _, b := range c.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

// varint is git's own, in which each further byte adds one.
func (c *cursor) varint() uint64 {
	b := c.number(1)
	n := b & 0x7f
	for b&0x80 != 0 && n < maxIndexSize {
		b = c.number(1)
		n = (n+1)<<7 | b&0x7f
	}
	return n
}

func (c *cursor) text() []byte {
	text, rest, found := bytes.Cut(c.rest, []byte{0})
	c.rest, c.failed = rest, c.failed || !found
	return text
}

func parseIndex(raw []byte, hashSize uint64) (index, error) {
	c := &cursor{rest: raw}
	signature, version, count := c.take(4), c.number(4), c.number(4)
	if string(signature) != "DIRC" || version < 2 || version > 4 {
		return index{}, errBadIndex
	}
	var x index
	previous, total := "", 0
	for range count {
		start := len(c.rest)
		c.take(statSize + hashSize)
		if c.number(2)&extendedFlag != 0 {
			c.take(2)
		}
		if version == 4 {
			dropped := c.varint()
			if dropped > uint64(len(previous)) {
				return index{}, errBadIndex
			}
			previous = previous[:uint64(len(previous))-dropped] + string(c.text())
		} else {
			previous = string(c.text())
			c.take(uint64(len(c.rest)-start) % 8) // Entries are padded to eight bytes.
		}
		if total += len(previous); c.failed || total > maxIndexSize {
			return index{}, errBadIndex
		}
		x.paths = append(x.paths, previous)
	}
	for !c.failed && uint64(len(c.rest)) > hashSize {
		name := string(c.take(4))
		extension := &cursor{rest: c.take(c.number(4))}
		switch {
		case name == "link":
			c.failed = !x.readLink(extension, hashSize)
		case name != "sdir" && name >= "a":
			// An extension in lower case may not be skipped.
			c.failed = true
		}
	}
	if c.failed || uint64(len(c.rest)) != hashSize {
		return index{}, errBadIndex
	}
	return x, nil
}

func (x *index) readLink(c *cursor, hashSize uint64) bool {
	if hash := hex.EncodeToString(c.take(hashSize)); strings.Trim(hash, "0") != "" {
		x.shared = hash
	}
	if len(c.rest) > 0 {
		c.take(4) // the number of bits
		x.deleted = c.take(8 * c.number(4))
	}
	return !c.failed
}

// over returns the paths of a split index together with its shared one.
func (x index) over(shared index) []string {
	paths := slices.Concat(shared.paths, x.paths)
	i := 0
	for word := range bitmapWords(x.deleted) {
		if i >= len(shared.paths) {
			break
		}
		for end := min(i+64, len(shared.paths)); i < end; i, word = i+1, word>>1 {
			if word&1 == 1 {
				paths[i] = ""
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// bitmapWords expands an EWAH bitmap. Each marker holds a bit, how many words
// are filled with it, and how many follow as they are.
func bitmapWords(packed []byte) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var literals uint64
		for chunk := range slices.Chunk(packed, 8) {
			word, times := binary.BigEndian.Uint64(chunk), uint64(1)
			if literals > 0 {
				literals--
			} else {
				word, times, literals = -(word & 1), word>>1&(1<<32-1), word>>33
			}
			for range times {
				if !yield(word) {
					return
				}
			}
		}
	}
}
