// Package names holds the rules on names and values.
package names

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	unknownElement, unknownAttribute, unknownProperty, badValue, sizeBadUnit, deprecatedSetting, removedFeature, keyRepeated, sectionRepeated,
}
