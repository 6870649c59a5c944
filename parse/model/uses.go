package model

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Action is what a client does with a destination.
type Action string

// The actions.
const (
	Sends    Action = "sends"
	Consumes Action = "consumes"
	Browses  Action = "browses"
	// Names is for a destination that is defined, and that nothing was seen to use.
	Names Action = "names"
)

// Use is one place where a client of Classic's library uses a destination.
type Use struct {
	Action Action
	// Destination may be a pattern or a list. It has no name unless all of that is known.
	Destination Destination
	// EitherKind is set when the files do not say whether it is a queue or a topic.
	EitherKind bool
	// Written is the name with its options, as far as it is known.
	Written source.Text
	// At is the call, annotation or bean that uses it.
	At source.Span
	// Selector is a consumer's, and Priority a sender's. Each is default when none is in force.
	Selector, Priority Value
	Durable            bool
	// Client is the container, template or endpoint. It is nil for plain JMS.
	Client *Object
	// Factory is nil when it is not known.
	Factory *Factory
	Module  *Module
}

// foundUses is the answer of Uses, which its callers share and must not change.
type foundUses struct {
	once sync.Once
	all  []Use
}

// Uses returns what the project's clients do with destinations, in the order of the files.
// Places in Unread may do more. It runs the code again and may read more files, so a rule asks only once it has a reason to.
func (m *Model) Uses() []Use {
	m.uses.once.Do(func() {
		for _, find := range m.FindUses {
			m.uses.all = append(m.uses.all, find()...)
		}
		slices.SortStableFunc(m.uses.all, func(a, b Use) int {
			return cmp.Or(strings.Compare(a.At.File.Path, b.At.File.Path), a.At.Start-b.At.Start)
		})
	})
	return slices.Clip(m.uses.all)
}

// Of returns the use with a queue or topic object as its destination.
func (u Use) Of(destination *Object) Use {
	u.Destination.Topic, u.EitherKind = destination.Is(classTopic), !destination.IsDestination()
	return u.Named(destination.Get("physicalName").Text)
}

// Named returns the use with a destination of another name, and of the same kind.
func (u Use) Named(written source.Text) Use {
	u.Written = written.TrimSpace()
	u.Destination.Name, _, _ = strings.Cut(u.Written.Masked(), "?")
	if strings.ContainsRune(u.Destination.Name, source.Hole) || words.Any(u.Destination.Name, "${", "{{", "#{") {
		u.Destination.Name = ""
	}
	return u
}

// Outline returns the destination with source.Hole for each part of its name that is not known.
func (u Use) Outline() Destination {
	u.Destination.Name, _, _ = strings.Cut(expression.ReplaceAllString(u.Written.Masked(), string(source.Hole)), "?")
	return u.Destination
}

// expression matches what Camel or Spring work out for each message, and what is not known.
var expression = lazy.MustCompile(`[$#]\{[^}]*\}+|\{\{[^}]*\}\}|\x1a+`)

// PrefetchSize is the option by which a destination's name overrides the factory.
func (u Use) PrefetchSize() Value { return u.Option("consumer.prefetchSize") }

// Option returns one of the options behind the name, such as "consumer.exclusive".
func (u Use) Option(name string) Value {
	if mark := strings.IndexByte(u.Written.Masked(), '?'); mark >= 0 {
		for _, option := range u.Written.From(mark + 1).Split("&") {
			if strings.HasPrefix(option.Masked(), name+"=") {
				value := Written(option.Span(), option.From(len(name)+1))
				value.inURL = true
				return value
			}
		}
	}
	return Value{}
}

// IsDestination reports whether the object is one of Classic's queues or topics.
func (o *Object) IsDestination() bool { return o.Is(classQueue) || o.Is(classTopic) }

// NewDestination returns the object for a queue or topic that is no bean.
func NewDestination(topic bool, name Value) *Object {
	o := &Object{Class: classQueue, At: name.Key, Properties: []Property{{Name: "physicalName", Value: name}}}
	if topic {
		o.Class = classTopic
	}
	return o
}

// HasDestination is false of a template that is given one with each call.
func (c Client) HasDestination() bool { return !c.written.IsDefault() }

func (c Client) use(action Action) Use {
	u := Use{Action: action, Destination: c.Destination, At: c.At, Factory: c.Factory, Module: c.Module}
	if c.Class != "" {
		u.Client = c.Object
	}
	return u.Named(c.written.Text)
}

// Use returns what the consumer reads.
func (c *Consumer) Use() Use {
	u := c.use(Consumes)
	queue, topic := c.Kind()
	selector, _ := c.Property("messageSelector")
	u.Selector, u.Durable, u.EitherKind = selector.Value, c.Durable, !queue && !topic && !c.IsCamel()
	return u
}

// Use returns what the producer sends to, unless a call names another destination.
func (p *Producer) Use() Use {
	u := p.use(Sends)
	if destination, _ := p.Property("defaultDestination"); len(destination.Objects) > 0 {
		u.EitherKind = !destination.Objects[0].IsDestination()
	} else if !strings.HasPrefix(p.Class, "org.apache.camel.") {
		u.EitherKind = p.LeavesKindToRunTime()
	}
	// Without explicitQosEnabled a template ignores its priority.
	if priority, written := p.Property("priority"); written && !p.Get("explicitQosEnabled").IsFalse() {
		u.Priority = priority.Value
	} else if settings, written := p.Property("qosSettings"); written {
		u.Priority = Value{State: Unknown, Key: settings.Value.Key}
	}
	return u
}

// LeavesKindToRunTime reports whether a name that the producer is given may be a queue's or a topic's.
func (p *Producer) LeavesKindToRunTime() bool {
	_, resolves := p.Property("destinationResolver")
	return resolves || !p.Get("pubSubDomain").Known()
}
