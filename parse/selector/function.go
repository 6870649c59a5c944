package selector

import (
	"maps"
	"math"
	"slices"
	"strings"
)

type signature struct {
	fewest, most int
	arguments    string // fewest and most in words
	condition    bool
}

// functions are those of BuiltinFunctionRegistry. Their names are case-sensitive.
var functions = map[string]signature{
	"INLIST":   {2, 2, "2", true},
	"MAKELIST": {1, math.MaxInt, "1 or more", false},
	"REGEX":    {2, 2, "2", true},
	"REPLACE":  {3, 3, "3", false},
	"SPLIT":    {2, 3, "2 or 3", false},
}

// call parses what follows a function's name and opening parenthesis.
func (p *parser) call(name token) (expression, error) {
	function, known := functions[name.text]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(functions)), ", ")
		return expression{}, errorAt(name.offset, "there is no function %q; the functions are %s", name.text, names)
	}
	count := 0
	for more := true; more; more = p.accept(",") {
		if _, err := p.nested(name.offset, p.unary); err != nil {
			return expression{}, err
		}
		count++
	}
	if err := p.require(")"); err != nil {
		return expression{}, err
	}
	if count < function.fewest || count > function.most {
		return expression{}, errorAt(name.offset, "%s takes %s arguments, not %d", name.text, function.arguments, count)
	}
	p.selector.unevaluable = true
	return expression{node: opaque{}, offset: name.offset, condition: function.condition}, nil
}
