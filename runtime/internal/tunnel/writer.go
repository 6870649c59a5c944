package tunnel

import (
	"encoding/base64"
	"fmt"
	"strconv"

	"github.com/mqlint/mqlint/runtime/internal/openwire"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	commandPackage = "org.apache.activemq.command."
	// standsFor is an attribute of mqlint's own, which XStream passes over. It
	// names the exception that a refusal would be in the binary encoding.
	standsFor = "stands-for"
)

// outcome is what both directions of the XML encoding keep.
type outcome struct{ err error }

func (o *outcome) Version() int { return openwire.Version }

func (o *outcome) Fail(err error) {
	if o.err == nil {
		o.err = err
	}
}

func isDestination(kind openwire.Kind) bool {
	return kind >= openwire.Queue && kind <= openwire.TempTopic
}

// writer is the openwire.Coder that writes XStream's XML. It never writes references.
type writer struct {
	outcome
	out []byte
	// within is the kind of the innermost structure.
	within openwire.Kind
}

// appendXML appends a command.
func appendXML(b []byte, command wire.Command) ([]byte, error) {
	kind := openwire.KindOf(command)
	if kind == openwire.Null {
		return nil, fmt.Errorf("%T cannot be sent", command)
	}
	w := &writer{out: b}
	w.Object("", kind, func(openwire.Kind) { openwire.Code(w, kind, command) })
	return w.out, w.err
}

func (w *writer) raw(parts ...string) {
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
}

func (w *writer) value(name, text string) { w.raw("<", name, ">", text, "</", name, ">") }

func (w *writer) Reading() bool              { return false }
func (w *writer) Bool(name string, v *bool)  { w.value(name, strconv.FormatBool(*v)) }
func (w *writer) Byte(name string, v *byte)  { w.value(name, strconv.Itoa(int(int8(*v)))) }
func (w *writer) Int(name string, v *int32)  { w.value(name, strconv.Itoa(int(*v))) }
func (w *writer) Long(name string, v *int64) { w.value(name, strconv.FormatInt(*v, 10)) }

func (w *writer) String(name string, v *string) {
	if *v == "" {
		return
	}
	if isDestination(w.within) {
		name = "string"
	}
	w.text(name, *v)
}

func (w *writer) text(name, text string) {
	w.raw("<", name, ">")
	w.out = appendEscaped(w.out, text)
	w.raw("</", name, ">")
}

func (w *writer) Bytes(name string, v *[]byte) {
	if *v == nil {
		return
	}
	w.raw("<", name, "><data>")
	w.out = base64.StdEncoding.AppendEncode(w.out, *v)
	w.raw("</data><offset>0</offset><length>", strconv.Itoa(len(*v)), "</length></", name, ">")
	if name == "marshalledProperties" && wire.JavaText(*v) != string(*v) {
		w.properties(openwire.WrittenProperties(*v))
	}
}

// properties writes the map too, as a Java peer does. Unmarshalling takes modified
// UTF-8 for UTF-8, and so would garble an emoji or a zero.
func (w *writer) properties(written []openwire.WrittenProperty) {
	// An entry is three elements, and a reader takes only so many.
	if len(written) == 0 || len(written) > maxElements/8 {
		return
	}
	w.raw("<properties>")
	for _, p := range written {
		w.raw("<entry>")
		w.text("string", p.Name)
		w.text(p.Type, p.Text)
		w.raw("</entry>")
	}
	w.raw("</properties>")
}

// Throwable writes a plain Exception, which a client wraps in a JMSException.
// XStreamSupport forbids JMS's own exceptions, and in 6.3 SecurityException too.
func (w *writer) Throwable(name string, v **wire.Error) {
	if err := *v; err != nil {
		w.raw("<", name, ` class="java.lang.Exception" `, standsFor, `="`, openwire.ExceptionClasses[err.Kind], `">`)
		w.String("detailMessage", &err.Message)
		w.raw("<stackTrace/></", name, ">")
	}
}

func (w *writer) Object(name string, kind openwire.Kind, fields func(openwire.Kind)) {
	if kind == openwire.Null {
		if name == "" {
			w.raw("<null/>")
		}
		return
	}
	if class := commandPackage + openwire.Classes[kind]; name == "" {
		name = class
		w.raw("<", name, ">")
	} else {
		w.raw("<", name, ` class="`, class, `">`)
	}
	outer := w.within
	w.within = kind
	fields(kind)
	w.within = outer
	switch {
	case isDestination(kind):
		// It is Externalizable: its name, then its options.
		w.raw("<null/>")
	case kind == openwire.ProducerInfo:
		// XStream runs no constructor, and a broker counts each message in this field.
		w.value("sentCount", "0")
	}
	w.raw("</", name, ">")
}

func (w *writer) List(name string, length int, each func(int)) {
	if length > 0 {
		w.raw("<", name, ">")
		for i := range length {
			each(i)
		}
		w.raw("</", name, ">")
	}
}
