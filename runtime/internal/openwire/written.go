package openwire

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/selector"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// WrittenProperty is a property as text, with the name of its Java type: int,
// boolean, string and so on.
type WrittenProperty struct{ Name, Type, Text string }

// MarshalProperties returns a message's marshalledProperties. A value of a type
// that JMS does not allow for a property becomes null.
func MarshalProperties(written []WrittenProperty) ([]byte, error) {
	properties := map[string]wire.Property{}
	for _, p := range written {
		property, err := p.parse()
		if err != nil {
			return nil, fmt.Errorf("the property %.80q is no %s", p.Name, p.Type)
		}
		properties[p.Name] = property
	}
	return encodeProperties(properties)
}

func (p WrittenProperty) parse() (wire.Property, error) {
	encoded := func(kind byte, size int, bits uint64) wire.Property {
		return wire.Property{Encoded: append([]byte{kind}, binary.BigEndian.AppendUint64(nil, bits)[8-size:]...)}
	}
	whole := func(kind byte, size int) (wire.Property, error) {
		n, err := strconv.ParseInt(p.Text, 10, 8*size)
		return encoded(kind, size, uint64(n)), err
	}
	switch p.Type {
	case "string":
		return wire.Property{Value: wire.Text(p.Text)}, nil
	case "boolean":
		is, err := strconv.ParseBool(p.Text)
		return wire.Property{Value: selector.Value{Kind: selector.Bool, Bool: is}}, err
	case "byte":
		return whole(byteValue, 1)
	case "short":
		return whole(shortValue, 2)
	case "int":
		return whole(intValue, 4)
	case "long":
		return whole(longValue, 8)
	case "float":
		f, err := strconv.ParseFloat(p.Text, 32)
		return encoded(floatValue, 4, uint64(math.Float32bits(float32(f)))), err
	case "double":
		f, err := strconv.ParseFloat(p.Text, 64)
		return encoded(doubleValue, 8, math.Float64bits(f)), err
	}
	return wire.Property{}, nil
}

var javaTypes = map[byte]string{
	nullValue: "null", boolValue: "boolean", byteValue: "byte", shortValue: "short", intValue: "int", longValue: "long",
	floatValue: "float", doubleValue: "double", stringValue: "string", bigStringValue: "string",
}

// WrittenProperties is the reverse of MarshalProperties. It returns nil if a value
// is of a type that JMS does not allow.
func WrittenProperties(marshalled []byte) []WrittenProperty {
	properties, err := decodeProperties(marshalled)
	if err != nil {
		return nil
	}
	var written []WrittenProperty
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		p := properties[name]
		javaType, allowed := javaTypes[p.Encoded[0]]
		if !allowed {
			return nil
		}
		text := p.String
		switch p.Kind {
		case selector.Bool:
			text = strconv.FormatBool(p.Bool)
		case selector.Int:
			text = strconv.FormatInt(p.Int, 10)
		case selector.Float:
			text = strings.Replace(strconv.FormatFloat(p.Float, 'g', -1, 64), "Inf", "Infinity", 1)
		default:
		}
		written = append(written, WrittenProperty{Name: name, Type: javaType, Text: text})
	}
	return written
}
