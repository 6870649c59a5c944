package catalog

import "slices"

// applyPatches adds what sampling one release of each line cannot see. A row
// for a class holds for its subclasses too.
func (c *Class) applyPatches() {
	for r := range rows(patches, "missed") {
		if c.Is(expand(r[0])) {
			if p := decodeProperty(r[1:]).within(c.Versions); p.Versions.Has(Version{}) {
				c.add(p)
			}
		}
	}
	for r := range rows(patches, "property") {
		if p := c.patchTarget(r[0], r[1]); p != nil {
			p.Versions = parseVersions(r[2]).intersect(c.Versions)
		}
	}
	for r := range rows(patches, "default") {
		if p := c.patchTarget(r[0], r[1]); p != nil {
			p.defaults = slices.Insert(p.defaults, 0, decodeVersioned(r[2]))
		}
	}
}

func (c *Class) patchTarget(class, property string) *Property {
	if i := c.indexOf(property); i >= 0 && c.Is(expand(class)) {
		return &c.properties[i]
	}
	return nil
}
