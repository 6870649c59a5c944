package catalog

import (
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
)

// Class is a Java class that a configuration can name. Its methods accept a
// nil receiver.
type Class struct {
	Name     string // fully qualified
	Versions Versions

	element    string
	supers     []string
	properties []propertyRow // sorted by name
	aliases    []alias
}

// propertyRow is decoded when it is first asked for, which most never are.
type propertyRow struct {
	name, text string
	decoded    atomic.Pointer[Property]
}

func (r *propertyRow) property() *Property {
	if r.decoded.Load() == nil {
		r.decoded.CompareAndSwap(nil, new(decodeProperty(appendFields(make([]string, 0, 8), r.text))))
	}
	return r.decoded.Load()
}

// alias is XBean's other name for a property.
type alias struct{ name, property string }

// LookupClass returns the class with this fully qualified name, or nil when
// the catalogue has it for no release.
func LookupClass(name string) *Class {
	if !strings.HasPrefix(name, activemqPackage) && !strings.HasPrefix(name, "java") {
		return nil
	}
	return decodedClass(name)
}

var decodedClass = lazy.Each(decodeClass)

func decodeClass(name string) *Class {
	block := classBlock(name)
	if block == "" {
		return nil
	}
	c := &Class{Name: name, properties: make([]propertyRow, 0, strings.Count(block, "\n"))}
	row := make([]string, 0, 16)
	for line := range strings.Lines(block) {
		if line[0] == '\t' {
			c.properties = append(c.properties, propertyRow{name: line[1 : 1+strings.IndexByte(line[1:], '\t')], text: line[1:]})
			continue
		}
		switch row = appendFields(row[:0], line); row[0] {
		case "xbean":
			c.element = row[1]
		case "is":
			c.supers = list.Map(row[1:], expand)
		case "alias":
			c.aliases = append(c.aliases, alias{row[1], row[2]})
		default:
			c.Versions = parseVersions(row[1])
		}
	}
	c.applyPatches()
	return c
}

// absorb adds what another class has in the given releases.
func (c *Class) absorb(other *Class, versions Versions) {
	c.Versions = c.Versions.union(versions)
	for _, p := range other.Properties() {
		if p = p.within(versions); p.Versions.Has(Version{}) {
			c.add(p)
		}
	}
}

// add inserts a property, or widens the one of that name.
func (c *Class) add(p Property) {
	if i := c.indexOf(p.Name); i >= 0 {
		c.properties[i].decoded.Store(new(c.properties[i].property().merge(p)))
		return
	}
	at, _ := c.search(p.Name)
	c.properties = slices.Insert(c.properties, at, propertyRow{name: p.Name})
	c.properties[at].decoded.Store(&p)
}

func (c *Class) search(name string) (int, bool) {
	return sort.Find(len(c.properties), func(i int) int { return strings.Compare(name, c.properties[i].name) })
}

func (c *Class) indexOf(name string) int {
	if i, found := c.search(name); found {
		return i
	}
	for i := range c.properties {
		if sameSetter(c.properties[i].name, name) {
			return i
		}
	}
	for _, a := range c.aliases {
		if i, found := c.search(a.property); found && sameSetter(a.name, name) {
			return i
		}
	}
	return -1
}

// Element returns the class's XBean element, or "".
func (c *Class) Element() string {
	if c == nil {
		return ""
	}
	return c.element
}

// Property finds a property, inherited or not, by its name or an XBean alias.
// The case of the first letter is free, as it is in ActiveMQ.
func (c *Class) Property(name string) (Property, bool) {
	if c == nil {
		return Property{}, false
	}
	i := c.indexOf(name)
	if i < 0 {
		return Property{}, false
	}
	return *c.properties[i].property(), true
}

// PropertyVersions returns the releases that have a property.
func (c *Class) PropertyVersions(name string) Versions {
	p, _ := c.Property(name)
	return p.Versions
}

// Properties returns the properties of every release, sorted by name.
func (c *Class) Properties() []Property {
	if c == nil {
		return nil
	}
	all := make([]Property, len(c.properties))
	for i := range all {
		all[i] = *c.properties[i].property()
	}
	return all
}

// Is reports whether super, a fully qualified name, is the class itself or,
// in any release, one of its ActiveMQ superclasses or interfaces.
func (c *Class) Is(super string) bool {
	return c != nil && (c.Name == super || slices.Contains(c.supers, super))
}
