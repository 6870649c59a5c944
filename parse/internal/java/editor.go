package java

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// editor writes a setting as one more call after a setter of the same object,
// or else as an option of a factory's URL.
type editor struct {
	object *object
	// url is nil for all but a factory that has one.
	url *model.URL
}

// keylessEditor is for Boot's factory when no key holds its URL.
type keylessEditor struct{ editor }

func (keylessEditor) Add([]model.Assignment) source.Change {
	return source.Refuse("set spring.activemq.broker-url first, as the setting is an option of that URL")
}

const byHand = "the Java code has to be changed by hand"

func (e editor) Add(settings []model.Assignment) source.Change {
	var change source.Change
	for _, s := range settings {
		edit, ok := e.setterCall(s)
		if !ok {
			return e.addToURL(settings)
		}
		change = change.And(source.Do(edit))
	}
	return change
}

func (e editor) addToURL(settings []model.Assignment) source.Change {
	// A policy in the URL replaces one that was set up before it.
	hasPolicy := slices.ContainsFunc(e.object.settings, func(s setting) bool { return strings.Contains(s.name, "Policy.") })
	if e.url == nil || hasPolicy && slices.ContainsFunc(settings, func(s model.Assignment) bool { return strings.Contains(s.Name, "Policy.") }) {
		return source.Refuse(byHand)
	}
	return model.URLEditor(e.url).Add(settings)
}

var (
	plainArgument = lazy.MustCompile(`^(?:true|false|-?(?:0|[1-9]\d{0,8}))$`)
	plainReceiver = lazy.MustCompile(`^[\w.]+(?:\.get\w+Policy\(\))?$`)
)

func (e editor) setterCall(s model.Assignment) (source.Edit, bool) {
	owner, name := splitName(s.Name)
	class := e.object.class
	if owner == "redeliveryPolicy" {
		class = model.ClassRedeliveryPolicy
	}
	// These setters are the ones known to take such a literal without a cast or quotes.
	if _, known := catalog.LookupClass(class).Property(name); !known || class != model.ClassRedeliveryPolicy ||
		name == "collisionAvoidancePercent" || !plainArgument.MatchString(s.Value) {
		return source.Edit{}, false
	}
	for _, earlier := range slices.Backward(e.object.settings) {
		line, alone := ownLine(earlier.statement)
		if of, _ := splitName(earlier.name); of == owner && alone && plainReceiver.MatchString(earlier.receiver.Text()) {
			indentation, ending := line.File.Text[line.Start:earlier.statement.Start], line.File.LineEnd(line.Start)
			call := earlier.receiver.Text() + ".set" + strings.ToUpper(name[:1]) + name[1:] + "(" + s.Value + ");"
			return source.Edit{At: line.File.Span(line.End, line.End), New: indentation + call + ending}, true
		}
	}
	return source.Edit{}, false
}

// ownLine returns the line, with its end, of a statement that shares it with a comment at most.
func ownLine(statement source.Span) (source.Span, bool) {
	if !statement.Valid() {
		return statement, false
	}
	text := statement.File.TextLF()
	start := strings.LastIndexByte(text[:statement.Start], '\n') + 1
	rest, _, ended := strings.Cut(text[statement.End:], "\n")
	if after := strings.TrimSpace(rest); !ended || strings.TrimSpace(text[start:statement.Start]) != "" || after != "" && !strings.HasPrefix(after, "//") {
		return statement, false
	}
	return statement.File.Span(start, statement.End+len(rest)+1), true
}

func (editor) Append(model.Property, []model.Draft) source.Change { return source.Refuse(byHand) }

func (e editor) Remove(p model.Property) source.Change {
	for _, s := range e.object.settings {
		// An argument that is more than a literal may do something when it is evaluated.
		if line, alone := ownLine(s.statement); alone && s.statement == p.At && (s.value.kind == scalarValue || s.value.kind == stringValue) {
			return source.Do(source.Edit{At: line})
		}
	}
	if e.url != nil && e.url.Span().Contains(p.At) {
		return model.URLEditor(e.url).Remove(p)
	}
	return source.Refuse(byHand)
}
