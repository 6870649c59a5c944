package openwire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// maxDepth bounds structures and property values that hold others.
const maxDepth = 32

var (
	errTruncated = errors.New("the frame ends in the middle of a command")
	errTooDeep   = fmt.Errorf("structures are nested more than %d deep", maxDepth)
)

// state is what both directions of the loose encoding keep.
type state struct {
	version int
	err     error
}

func (s *state) Version() int { return s.version }

func (s *state) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// decoder reads one frame. What it returns may share the frame's memory.
type decoder struct {
	state
	rest  []byte
	depth int
}

// decode reads the command in a frame that has lost its size.
func decode(frame []byte, version int) (wire.Command, error) {
	d := &decoder{state: state{version: version}, rest: frame}
	kind := Kind(d.byte())
	command, err := New(kind)
	if err != nil {
		return nil, err
	}
	Code(d, kind, command)
	if _, partial := command.(*wire.Unsupported); !partial && len(d.rest) > 0 {
		d.Fail(fmt.Errorf("the frame goes on after its %s", Classes[kind]))
	}
	return command, d.err
}

var zeros [8]byte

// take returns zeros in place of a number that is not there.
func (d *decoder) take(n int) []byte {
	if d.err != nil || n < 0 || n > len(d.rest) {
		d.Fail(errTruncated)
		return zeros[:]
	}
	taken := d.rest[:n:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) byte() byte    { return d.take(1)[0] }
func (d *decoder) short() int    { return int(binary.BigEndian.Uint16(d.take(2))) }
func (d *decoder) int() int32    { return int32(binary.BigEndian.Uint32(d.take(4))) }
func (d *decoder) long() int64   { return int64(binary.BigEndian.Uint64(d.take(8))) }
func (d *decoder) text() string  { return wire.JavaText(d.take(d.short())) }
func (d *decoder) present() bool { return d.byte() != 0 }
func (d *decoder) Reading() bool { return true }

func (d *decoder) Bool(_ string, v *bool)  { *v = d.present() }
func (d *decoder) Byte(_ string, v *byte)  { *v = d.byte() }
func (d *decoder) Int(_ string, v *int32)  { *v = d.int() }
func (d *decoder) Long(_ string, v *int64) { *v = d.long() }

func (d *decoder) String(_ string, v *string) {
	if d.present() {
		*v = d.text()
	}
}

func (d *decoder) Bytes(_ string, v *[]byte) {
	if d.present() {
		*v = d.take(int(d.int()))
	}
}

// Throwable finds no stack trace, as the handshake turns those off.
func (d *decoder) Throwable(name string, v **wire.Error) {
	if d.present() {
		var class, message string
		d.String(name, &class)
		d.String(name, &message)
		*v = ErrorOf(class, message)
	}
}

func (d *decoder) inside(read func()) {
	if d.depth++; d.depth > maxDepth {
		d.Fail(errTooDeep)
	} else {
		read()
	}
	d.depth--
}

func (d *decoder) Object(_ string, _ Kind, fields func(Kind)) {
	if d.present() {
		d.inside(func() { fields(Kind(d.byte())) })
	}
}

func (d *decoder) List(_ string, _ int, each func(int)) {
	if d.present() {
		for i, length := 0, d.short(); i < length && d.err == nil; i++ {
			each(i)
		}
	}
}

// encoder appends frames to a buffer.
type encoder struct {
	state
	out []byte
}

// frame appends a structure behind its size, and returns that.
func (e *encoder) frame(kind Kind, body func()) int {
	start := len(e.out)
	e.out = append(e.out, 0, 0, 0, 0, byte(kind))
	body()
	size := len(e.out) - start - 4
	binary.BigEndian.PutUint32(e.out[start:], uint32(size))
	return size
}

func (e *encoder) command(c wire.Command) (size int) {
	kind := KindOf(c)
	if kind == Null {
		e.Fail(fmt.Errorf("%T cannot be sent", c))
	}
	return e.frame(kind, func() { Code(e, kind, c) })
}

func (e *encoder) present(is bool) bool {
	if e.out = append(e.out, 0); is {
		e.out[len(e.out)-1] = 1
	}
	return is
}

func (e *encoder) text(s string) {
	start := len(e.out)
	e.out = wire.AppendJavaText(append(e.out, 0, 0), s)
	length := len(e.out) - start - 2
	if length > math.MaxUint16 {
		e.Fail(errors.New("a string is longer than the 65535 bytes that OpenWire allows"))
	}
	binary.BigEndian.PutUint16(e.out[start:], uint16(length))
}

func (e *encoder) int(n int32)   { e.out = binary.BigEndian.AppendUint32(e.out, uint32(n)) }
func (e *encoder) long(n int64)  { e.out = binary.BigEndian.AppendUint64(e.out, uint64(n)) }
func (e *encoder) Reading() bool { return false }

func (e *encoder) Bool(_ string, v *bool)  { e.present(*v) }
func (e *encoder) Byte(_ string, v *byte)  { e.out = append(e.out, *v) }
func (e *encoder) Int(_ string, v *int32)  { e.int(*v) }
func (e *encoder) Long(_ string, v *int64) { e.long(*v) }

func (e *encoder) String(_ string, v *string) {
	if e.present(*v != "") {
		e.text(*v)
	}
}

func (e *encoder) Bytes(_ string, v *[]byte) {
	if e.present(*v != nil) {
		e.int(int32(len(*v)))
		e.out = append(e.out, *v...)
	}
}

func (e *encoder) Throwable(name string, v **wire.Error) {
	// A refusal may quote what a client sent, and must still fit.
	const longest = 8000
	if err := *v; e.present(err != nil) {
		e.String(name, new(ExceptionClasses[err.Kind]))
		e.String(name, new(strings.ToValidUTF8(err.Message[:min(len(err.Message), longest)], "")))
	}
}

func (e *encoder) Object(_ string, kind Kind, fields func(Kind)) {
	if e.present(kind != Null) {
		e.out = append(e.out, byte(kind))
		fields(kind)
	}
}

func (e *encoder) List(_ string, length int, each func(int)) {
	if e.present(length > 0) {
		e.out = binary.BigEndian.AppendUint16(e.out, uint16(length))
		for i := range length {
			each(i)
		}
	}
}
