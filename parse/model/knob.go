package model

import "strconv"

// Knob is a Value together with the setting that it is of, so that a reader needs
// neither the setting's name nor its default.
type Knob struct {
	Value
	name, standard string
}

// Name returns the setting's name, for a message.
func (k Knob) Name() string { return k.name }

// To returns the Setting that writes another value.
func (k Knob) To(value string) Setting { return Setting{Name: k.name, Value: value} }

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

// knob reads one of the object's settings.
func (o *Object) knob(name string) Knob {
	k := Knob{Value: o.Get(name), name: name}
	if o != nil {
		k.standard = o.Default(name).String()
	}
	return k
}
