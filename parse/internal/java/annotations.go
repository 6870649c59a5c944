package java

import (
	"slices"
	"strings"
)

// attribute reads the first of an annotation's attributes that is written.
// "value" may go without its name.
func (r *reader) attribute(a annotation, names ...string) value {
	var v value
	if a.open == 0 {
		return v
	}
	end := r.tokens[a.open].pair
	for i := a.open + 1; i < end; i = r.find(i, end, ",") + 1 {
		name, start := "value", i
		if r.is(i+1, "=") {
			name, start = r.text(i), i+2
		}
		if slices.Contains(names, name) {
			if r.is(start, "{") {
				start++
			}
			r.enter(frame{at: start}, func() { v = r.expression() })
			break
		}
	}
	return v
}

// injected returns what Spring gives a field or a parameter.
func (r *reader) injected(d declaration) value {
	at := r.span(d.nameAt, d.nameAt+1)
	if a, ok := d.annotation("Value"); ok && a.open > 0 {
		return wrap(springValue, r.attribute(a, "value"), at)
	}
	if !r.isFactoryType(d.typeName) {
		return unknownAt(at)
	}
	o := r.newObject(injectedRole, at, nil)
	o.name = r.text(d.nameAt)
	if a, ok := d.annotation("Qualifier", "Named", "Resource"); ok {
		// An open one is to be found by its name alone.
		o.name, o.open = constantText(r.attribute(a, "value", "name")), true
	}
	return o.valueAt(at)
}

// isFactoryType tells JMS' connection factories from those of AMQP, Redis and R2DBC.
func (r *reader) isFactoryType(name string) bool {
	return strings.HasSuffix(name, "ConnectionFactory") && slices.ContainsFunc(r.meanings(name), func(class string) bool {
		return strings.Contains(class, ".jms.") || strings.HasPrefix(class, activeMQ)
	})
}

func constantText(v value) string {
	for v.kind == namedValue {
		v = v.parts[0]
	}
	return v.text.String()
}

func (r *reader) noteBean(m *method, a annotation) {
	b := bean{name: r.text(m.nameAt), at: r.span(m.nameAt, m.nameAt+1), object: m.result().object, conditional: r.conditional || m.isConditional()}
	if name := r.attribute(a, "value", "name"); name.at.Valid() {
		b.name = constantText(name)
	}
	_, b.primary = m.annotation("Primary")
	switch {
	case r.isFactoryType(m.typeName):
		b.provides = factoryRole
	case strings.HasSuffix(m.typeName, "ListenerContainerFactory"):
		b.provides = containerFactoryRole
	}
	// Boot calls the setters of such a bean.
	if _, bound := m.annotation("ConfigurationProperties"); bound {
		m.result().escape()
	}
	r.beans = append(r.beans, b)
}

func (r *reader) noteListeners(m *method) {
	for _, a := range m.annotations {
		if a.name == "JmsListener" {
			r.listeners = append(r.listeners, listener{
				at: r.span(a.at, a.at+1), containerFactory: r.attribute(a, "containerFactory"),
				destination: r.attribute(a, "destination"), selector: r.attribute(a, "selector"),
			})
		}
	}
}
