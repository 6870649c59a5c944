package tunnel

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/runtime/internal/openwire"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

var kinds = func() map[string]openwire.Kind {
	byClass := map[string]openwire.Kind{}
	for kind, class := range openwire.Classes {
		byClass[commandPackage+class] = kind
	}
	return byClass
}()

// reader is the openwire.Coder that reads XStream's XML. A field that is left out
// is null, and one that is not asked for is passed over.
type reader struct {
	outcome
	// at is the innermost structure and within its kind; item is the next of an array.
	at, item *element
	within   openwire.Kind
	depth    int
	// effort is the work that is left, as references can multiply it.
	effort int64
}

// decode reads a command. What only shows that the peer is there comes as a KeepAlive.
func decode(body []byte) (wire.Command, error) {
	root, err := parse(string(body))
	if err != nil {
		return nil, err
	}
	kind, known := kinds[root.name]
	// A broker answers null to a poll that found nothing, and the tunnel has no format to agree.
	if root.name == "null" || kind == openwire.WireFormatInfo {
		return &wire.KeepAlive{}, nil
	}
	command, err := openwire.New(kind)
	if !known || err != nil {
		return nil, fmt.Errorf("%.80q is no command", root.name)
	}
	r := &reader{at: root, within: kind, effort: 32 * int64(len(body))}
	if openwire.Code(r, kind, command); r.err != nil {
		return nil, r.err
	}
	return command, nil
}

func (r *reader) spend(effort int) bool {
	if r.effort -= int64(effort); r.effort < 0 {
		r.Fail(errors.New("the command refers to its own parts too often"))
	}
	return r.err == nil
}

// child returns the nth child of a name, counted from 1, or nil.
func (r *reader) child(of *element, name string, nth int) *element {
	if of == nil || !r.spend(len(of.children)) {
		return nil
	}
	for _, e := range of.children {
		if e.name == name {
			if nth--; nth == 0 {
				return e
			}
		}
	}
	return nil
}

// resolve follows the relative XPath by which XStream names an object that it has
// written before.
func (r *reader) resolve(e *element) *element {
	if e == nil || !r.spend(len(e.reference)) {
		return nil
	}
	target := e
	if e.reference != "" {
		for step := range strings.SplitSeq(e.reference, "/") {
			switch name, index, _ := strings.Cut(step, "["); {
			case target == nil || step == ".":
			case step == "..":
				target = target.parent
			default:
				// No child is the 0th, which a bad index gives.
				nth, _ := strconv.Atoi(cmp.Or(strings.TrimSuffix(index, "]"), "1"))
				target = r.child(target, name, nth)
			}
		}
	}
	if target == nil || target.reference != "" {
		r.Fail(fmt.Errorf("the %.80q refers to nothing", e.name))
		return nil
	}
	// Text is copied, so it weighs more: a command is at most 8 times its body.
	if !r.spend(4*len(target.text) + 1) {
		return nil
	}
	return target
}

func (r *reader) field(of *element, name string) *element { return r.resolve(r.child(of, name, 1)) }

func (r *reader) invalid(name, want string) { r.Fail(fmt.Errorf("the %s is not %s", name, want)) }

func (r *reader) number(of *element, name string, bits int) int64 {
	e := r.field(of, name)
	if e == nil {
		return 0
	}
	n, err := strconv.ParseInt(e.text, 10, bits)
	if err != nil {
		r.invalid(name, fmt.Sprintf("a number of %d bits", bits))
	}
	return n
}

func (r *reader) Reading() bool              { return true }
func (r *reader) Byte(name string, v *byte)  { *v = byte(r.number(r.at, name, 8)) }
func (r *reader) Int(name string, v *int32)  { *v = int32(r.number(r.at, name, 32)) }
func (r *reader) Long(name string, v *int64) { *v = r.number(r.at, name, 64) }

func (r *reader) Bool(name string, v *bool) {
	if e := r.field(r.at, name); e != nil {
		if *v = e.text == "true"; !*v && e.text != "false" {
			r.invalid(name, "true or false")
		}
	}
}

func (r *reader) String(name string, v *string) {
	tag := name
	if isDestination(r.within) {
		tag = "string"
	}
	if e := r.field(r.at, tag); e != nil {
		// A longer one would break the link of each OpenWire consumer that got it.
		if len(e.text) > math.MaxUint16/2 && len(wire.AppendJavaText(nil, e.text)) > math.MaxUint16 {
			r.invalid(name, "within the 65535 bytes that OpenWire allows")
		}
		// A part of the body would keep all of it in memory.
		*v = strings.Clone(e.text)
	}
}

func (r *reader) Bytes(name string, v *[]byte) {
	if e := r.field(r.at, name); e != nil {
		*v = r.bytes(e)
		return
	}
	// A message inside an advisory travels as it lies in the broker's memory.
	switch name {
	case "content":
		if e := r.field(r.at, "text"); e != nil {
			m := wire.Message{Kind: wire.TextMessage, Body: wire.TextBody(e.text)}
			var compressed bool
			if r.Bool("compressed", &compressed); compressed {
				m.Compress()
			}
			*v = m.Body
		}
	case "marshalledProperties":
		if e := r.field(r.at, "properties"); e != nil {
			*v = r.properties(e)
		}
	}
}

// bytes reads an array, or the part of one that a ByteSequence or a Buffer names.
func (r *reader) bytes(e *element) []byte {
	array := cmp.Or(r.field(e, "data"), e)
	data, err := base64.StdEncoding.DecodeString(strings.TrimSpace(array.text))
	if err != nil {
		r.invalid("array of bytes", "base64")
	}
	if array == e {
		return data
	}
	offset, length := r.number(e, "offset", 32), r.number(e, "length", 32)
	if offset < 0 || length < 0 || offset+length > int64(len(data)) {
		r.invalid("sequence of bytes", "within its array")
		return nil
	}
	if length < int64(len(data)) {
		return append([]byte{}, data[offset:offset+length]...)
	}
	return data
}

// properties marshals a Java map.
func (r *reader) properties(entries *element) []byte {
	var written []openwire.WrittenProperty
	for _, entry := range entries.children {
		if len(entry.children) != 2 {
			r.invalid("entry of the properties", "a name and a value")
			return nil
		}
		name, value := r.resolve(entry.children[0]), r.resolve(entry.children[1])
		if r.err != nil {
			return nil
		}
		p := openwire.WrittenProperty{Name: name.text, Type: value.name, Text: value.text}
		if value.name == "org.fusesource.hawtbuf.UTF8Buffer" {
			p.Type, p.Text = "string", wire.JavaText(r.bytes(value))
		}
		written = append(written, p)
	}
	marshalled, err := openwire.MarshalProperties(written)
	if err != nil {
		r.Fail(err)
	}
	return marshalled
}

func (r *reader) Throwable(name string, v **wire.Error) {
	if e := r.field(r.at, name); e != nil {
		var message string
		if detail := r.field(e, "detailMessage"); detail != nil {
			message = detail.text
		}
		*v = openwire.ErrorOf(strings.Clone(cmp.Or(e.standsFor, e.class, "java.lang.Throwable")), strings.Clone(message))
	}
}

func (r *reader) Object(name string, declared openwire.Kind, fields func(openwire.Kind)) {
	e := r.item
	if name != "" {
		e = r.child(r.at, name, 1)
	}
	if e == nil || e.name == "null" || e.class == "null" {
		return
	}
	// XStream names the class unless it is the one that the field is declared with.
	class, kind := e.class, declared
	if name == "" {
		class = e.name
	}
	if class != "" {
		kind = kinds[class]
	}
	switch e = r.resolve(e); {
	case e == nil:
	case kind == openwire.Null:
		r.Fail(fmt.Errorf("the class %.80q cannot be the %s", class, cmp.Or(name, "item of an array")))
	case r.depth >= maxStructures:
		r.Fail(errTooDeep)
	default:
		at, within := r.at, r.within
		r.at, r.within, r.depth = e, kind, r.depth+1
		fields(kind)
		r.at, r.within, r.depth = at, within, r.depth-1
	}
}

func (r *reader) List(name string, _ int, each func(int)) {
	if array := r.field(r.at, name); array != nil {
		for i, item := range array.children {
			if !r.spend(len(item.name)) {
				return
			}
			r.item = item
			each(i)
		}
	}
}
