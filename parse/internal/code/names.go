package code

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// class is one of the project's.
type class struct {
	*syntax.Class
	unit *Unit
	// statics holds the static fields, by the application that they were read for.
	statics map[*application]*object
	// instance is the one on which methods run that nothing was seen to call.
	instance map[*application]*object
}

func (e *evaluator) classOf(c *syntax.Class, u *Unit) *class {
	if c != nil && e.classes[c] == nil {
		e.classes[c] = &class{Class: c, unit: u, statics: map[*application]*object{}, instance: map[*application]*object{}}
	}
	return e.classes[c]
}

type lookup struct {
	from *Unit
	name string
}

// findClass returns the one class of the project that a name means in a file, or nil.
func (e *evaluator) findClass(from *Unit, name string) *class {
	simple := simpleName(name)
	found, done := e.lookups[lookup{from, name}]
	if done || !isCapitalised(simple) {
		return found
	}
	if libraryClass(from, name) != "" {
		e.lookups[lookup{from, name}] = nil
		return nil
	}
	meanings := from.meanings(name)
	if own := from.classes()[simple]; own != nil && (name == simple || from.classes()[name[:strings.IndexByte(name, '.')]] != nil) {
		found, meanings = e.classOf(own, from), nil
	}
	for _, full := range meanings {
		parts := strings.Split(full, ".")
		top := slices.IndexFunc(parts, isCapitalised)
		if top < 0 || isPlatform(full) || found != nil {
			continue
		}
		holders := list.Filter(e.Sources(from.File, parts[top]), func(u *Unit) bool {
			return u.tree().Package == strings.Join(parts[:top], ".") && u.classes()[simple] != nil
		})
		if len(holders) == 1 {
			found = e.classOf(holders[0].classes()[simple], holders[0])
		}
	}
	e.lookups[lookup{from, name}] = found
	return found
}

func isPlatform(class string) bool {
	return slices.ContainsFunc([]string{"java.", "javax.", "jakarta.", "kotlin.", "org.springframework.", "org.slf4j.", activeMQ},
		func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

// lineage returns a class and the project's classes that it extends or implements.
func (e *evaluator) lineage(c *class) []*class {
	const longest = 16
	var all []*class
	for queue := []*class{c}; len(queue) > 0 && len(all) < longest; queue = queue[1:] {
		if next := queue[0]; next != nil && !slices.Contains(all, next) {
			all = append(all, next)
			for _, super := range next.Supers {
				queue = append(queue, e.findClass(next.unit, super.Name))
			}
		}
	}
	return all
}

// holder is a class whose members are in scope, with the object that they are read from.
type holder struct {
	*class
	this *object
}

// holders returns the class at hand, those around it, and Kotlin's top level.
func (e *evaluator) holders(s *scope) []holder {
	var all []holder
	unit := s.class.unit
	for c, this := s.class, s.this; c != nil; {
		if this != nil && this.own != nil {
			all = append(all, holder{this.own, this})
		} else {
			all = append(all, holder{c, nil})
		}
		if c = e.classOf(c.Outer, unit); this != nil && this.captured != nil {
			c, this = this.captured.class, this.captured.this
		} else {
			this = nil
		}
	}
	if top := unit.classes()[""]; top != nil {
		all = append(all, holder{e.classOf(top, unit), nil})
	}
	return all
}

// imported returns the classes that may give a file a static member of a name.
func (e *evaluator) imported(u *Unit, name string) []holder {
	var found []holder
	for _, i := range u.tree().Imports {
		owner := i.Path
		if !i.Wildcard {
			owner = strings.TrimSuffix(i.Path, "."+name)
		}
		if (i.Static || u.tree().Kotlin) && (i.Wildcard || owner != i.Path) {
			if c := e.findClass(u, owner); c != nil {
				found = append(found, holder{c, nil})
			}
		}
	}
	if !u.tree().Kotlin {
		return found
	}
	for _, other := range e.Units {
		if other != u && strings.HasSuffix(other.File.Path, ".kt") && e.Sees(u.File, other.File) && words.Any(other.File.Text, name) {
			if top := other.classes()[""]; top != nil && slices.Contains(u.meanings(name), strings.TrimPrefix(other.tree().Package+"."+name, ".")) {
				found = append(found, holder{e.classOf(top, other), nil})
			}
		}
	}
	return found
}

func (e *evaluator) named(n *syntax.Name, s *scope) value {
	if local := s.local(n.Name); local != nil {
		return local.through(n.At)
	}
	for around := s; around != nil; around = around.outer {
		if around.receiver.kind == unknownKind {
			continue
		}
		if r := around.receiver; n.Name == "this" && !strings.Contains(n.At.Text(), "@") || e.hasMember(r, n.Name) {
			if n.Name == "this" {
				return r.through(n.At)
			}
			return e.member(r, n.Name, n.At, n.At, s)
		}
	}
	if (n.Name == "this" || n.Name == "super") && s.this != nil {
		return s.this.valueAt(n.At)
	}
	for _, search := range []func() []holder{func() []holder { return e.holders(s) }, func() []holder { return e.imported(s.class.unit, n.Name) }} {
		for _, h := range search() {
			if v, found := e.readField(h, n.Name, n.At); found {
				return v
			}
		}
		if isCapitalised(n.Name) && strings.ToUpper(n.Name) != n.Name {
			break
		}
	}
	for _, full := range s.class.unit.meanings(n.Name) {
		if constant, known := libraryConstant(full, n.At); known {
			return constant
		}
	}
	return value{kind: nameKind, name: n.Name, at: n.At}
}

// hasMember reports whether a Kotlin receiver is known to have a property.
func (e *evaluator) hasMember(receiver value, name string) bool {
	return slices.ContainsFunc(receiver.objects, func(o *object) bool {
		if o.own != nil {
			if f, _ := e.findField(o.own, name); f != nil {
				return true
			}
		}
		_, known := catalog.LookupClass(o.class).Property(propertyName(name))
		return known || o.role == serverPartRole && holdsParts.MatchString(name)
	})
}

// member reads a field, a constant or a Kotlin property.
func (e *evaluator) member(of value, name string, key, at source.Span, s *scope) value {
	if of.kind == nameKind {
		full := of.name + "." + name
		if constant, known := libraryConstant(full, at); known {
			return constant
		}
		if c := e.findClass(s.class.unit, of.name); c != nil {
			if v, found := e.readField(holder{c, nil}, name, at); found {
				return v
			}
		}
		return value{kind: nameKind, name: full, at: at}
	}
	if o := of.only(); o != nil && o.own != nil {
		if v, found := e.readField(holder{o.own, o}, name, at); found {
			return v
		}
	}
	if of.kind == unknownKind || name == "" {
		return unknownAt(at)
	}
	return e.invoke(of, call{name: "get" + strings.ToUpper(name[:1]) + name[1:], key: key, at: at}, s)
}

// storeInScope assigns to a name that is no local variable.
func (e *evaluator) storeInScope(c call, s *scope) bool {
	holders := e.holders(s)
	isField := slices.ContainsFunc(holders, func(h holder) bool {
		f, _ := e.findField(h.class, c.name)
		return f != nil && !f.Final
	})
	for around := s; around != nil; around = around.outer {
		if r := around.receiver; r.kind == objectKind && (e.hasMember(r, c.name) || !isField && r.objects[0].role != ownRole) {
			return e.storeIn(r, c, s)
		}
	}
	for _, h := range holders {
		if e.writeField(h, c.name, c.argument(0)) {
			return true
		}
	}
	return s.this != nil && s.this.role != ownRole && e.storeIn(s.this.valueAt(c.at), c, s)
}

// storeIn assigns to a member.
func (e *evaluator) storeIn(of value, c call, s *scope) bool {
	if of.kind == nameKind {
		owner := e.findClass(s.class.unit, of.name)
		return owner != nil && e.writeField(holder{owner, nil}, c.name, c.argument(0))
	}
	if o := of.only(); o != nil && o.own != nil && e.writeField(holder{o.own, o}, c.name, c.argument(0)) {
		return true
	}
	name := propertyName(c.name)
	c.name = "set" + strings.ToUpper(name[:1]) + name[1:]
	e.invoke(of, c, s)
	return true
}

// propertyName drops the "is" of Kotlin's name for a boolean property.
func propertyName(name string) string {
	if rest, ok := strings.CutPrefix(name, "is"); ok && isCapitalised(rest) {
		return words.LowerFirst(rest)
	}
	return name
}
