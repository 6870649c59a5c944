// Package urls holds the rules on URL syntax and options.
package urls

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	urlWhitespace, urlBadScheme, urlParens, urlRawAmpersand, urlUnknownOption, urlOptionShadowed, urlBadBoolean,
	connectorUnknownOption,
}
