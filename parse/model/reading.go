package model

import (
	"slices"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// Reading notes what a reader asks of some objects, so that what it passes over can be named.
// It hands out copies of them. A Reading is for one goroutine.
type Reading struct {
	copies   map[*Object]*Object
	settings map[settingPlace]bool
	classes  map[classPlace]bool
}

// The places tell settings and objects apart, however often the model has copied them.
type (
	settingPlace struct{ key, whole source.Span }
	classPlace   struct {
		class string
		at    source.Span
	}
)

// NewReading has noted nothing yet.
func NewReading() *Reading {
	return &Reading{copies: map[*Object]*Object{}, settings: map[settingPlace]bool{}, classes: map[classPlace]bool{}}
}

// Broker returns a copy whose use is noted.
func (r *Reading) Broker(b *Broker) *Broker { return NewBroker(r.copyOf(b.Object)) }

// Factory returns a copy whose use is noted.
func (r *Reading) Factory(f *Factory) *Factory {
	o := r.copyOf(f.Object)
	o.Args = nil // they are among a factory's properties
	return NewFactory(o)
}

func (r *Reading) copyOf(o *Object) *Object {
	if r.copies[o] != nil {
		return r.copies[o]
	}
	copied := *o
	copied.reading, copied.Args, copied.Properties = r, slices.Clone(o.Args), slices.Clone(o.Properties)
	r.copies[o] = &copied
	for _, settings := range [][]Property{copied.Args, copied.Properties} {
		for i, p := range settings {
			settings[i].Objects = list.Map(p.Objects, r.copyOf)
		}
	}
	return &copied
}

// Asked reports whether a written setting was looked up.
func (r *Reading) Asked(p Property) bool { return r.settings[settingPlace{p.Value.Key, p.At}] }

// AskedOption reports whether an option of a URL was.
func (r *Reading) AskedOption(o Option) bool { return r.Asked(o.asProperty()) }

// Knows reports whether the reader has taken an object for what it is: it has tested for its
// class, or looked up a setting that the class has.
func (r *Reading) Knows(o *Object) bool { return r.classes[classPlace{o.Class, o.At}] }

func (o Option) asProperty() Property { return Property{Value: o.Value, At: o.Whole.Span()} }

// use notes that a setting counts, where it is found without Property.
func (o *Object) use(p Property) Property {
	if o != nil && o.reading != nil {
		o.reading.settings[settingPlace{p.Value.Key, p.At}] = true
	}
	return p
}

// useAll notes all that an object holds, as one that is replaced has no part in any run.
func (o *Object) useAll() {
	if o.reading != nil {
		o.recognise()
		for _, p := range o.Properties {
			o.use(p)
		}
	}
}

func (o *Object) recognise() { o.reading.classes[classPlace{o.Class, o.At}] = true }

func (o *Object) noteLookup(name string) {
	if _, has := catalog.LookupClass(o.Class).Property(name); has {
		o.recognise()
	}
	for _, settings := range [][]Property{o.Arguments(), o.Properties} {
		for i := range settings {
			if sameName(settings[i].Name, name) {
				o.use(settings[i])
			}
		}
	}
}

func (u *URL) noteOption(o Option) {
	if owner := u.Root().Owner; owner != nil && owner.reading != nil {
		owner.use(o.asProperty())
	}
}
