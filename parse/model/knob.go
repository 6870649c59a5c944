package model

import (
	"slices"
	"strconv"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/source"
)

// Knob is a Value together with the setting that it is of, so that a reader needs
// neither the setting's name nor its default.
type Knob struct {
	Value
	name, standard string
	owner          interface {
		Set(...Setting) source.Change
	}
}

// Name returns the setting's name, for a message.
func (k Knob) Name() string { return k.name }

// To returns the Setting that writes another value.
func (k Knob) To(value string) Setting { return Setting{Name: k.name, Value: value} }

// Write returns the change that gives the setting another value.
func (k Knob) Write(value string) source.Change { return k.owner.Set(k.To(value)) }

// Remove returns the change that deletes an object's setting, if it is written.
func (k Knob) Remove() source.Change {
	o, _ := k.owner.(*Object)
	return o.Remove(k.name)
}

// IsWritten reports whether the setting stands in a file, known or not.
func (k Knob) IsWritten() bool {
	o, ofObject := k.owner.(*Object)
	_, written := o.Property(k.name)
	return written || !ofObject && k.Key.Valid()
}

// After reports whether an object's setting is written, and the other is not or is applied earlier.
func (k Knob) After(other Knob) bool { return k.position() > other.position() }

// position is -1 for a setting that is not written.
func (k Knob) position() int {
	if o, _ := k.owner.(*Object); o != nil {
		return slices.IndexFunc(o.Properties, func(p Property) bool { return p.Name == k.name })
	}
	return -1
}

// Whole returns the whole attribute or element of an object's setting.
func (k Knob) Whole() source.Span {
	o, _ := k.owner.(*Object)
	p, _ := o.Property(k.name)
	return p.At
}

// On returns a switch, or its default if the value is not known.
func (k Knob) On() bool {
	if on, known := k.Bool(); known {
		return on
	}
	return k.standard == "true"
}

// Number returns a whole number, or its default if the value is none.
func (k Knob) Number() int64 {
	standard, _ := strconv.ParseInt(k.standard, 10, 64)
	return k.IntOr(standard)
}

// Factor returns a number, or its default if the value is none.
func (k Knob) Factor() float64 {
	if n, known := k.Float(); known {
		return n
	}
	standard, _ := strconv.ParseFloat(k.standard, 64)
	return standard
}

func newKnob(name string, value Value, standard string, owner interface {
	Set(...Setting) source.Change
}) Knob {
	if value.IsDefault() && value.Text.Len() == 0 {
		value.Text = source.Plain(standard)
	}
	return Knob{Value: value, name: name, standard: standard, owner: owner}
}

// knob reads one of the object's settings.
func (o *Object) knob(name string) Knob { return o.knobOr("", name) }

// knobOr takes the default from a class where the object is nil, or its own class has none.
func (o *Object) knobOr(class, name string) Knob {
	usual := Object{Class: class}
	var standard Value
	if o != nil {
		usual.Release, standard = o.Release, o.Default(name)
	}
	if standard.Text.Len() == 0 && class != "" {
		standard = usual.Default(name)
	}
	return newKnob(name, o.Get(name), standard.String(), o)
}

// knob reads one of the URL's options.
func (u *URL) knob(name string) Knob { return u.knobOf(u.Accepted(), name) }

func (u *URL) knobOf(options *catalog.OptionSet, name string) Knob {
	p, _ := options.Lookup(name)
	standard, _ := p.Default(u.Release().Version)
	return newKnob(name, u.Get(name), standard, u)
}

func (u *CoreURL) knob(name string) Knob { return Knob{Value: u.Get(name), name: name, owner: u} }
