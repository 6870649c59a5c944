package security

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/rules/internal/example"
)

func trustExample(property string) []lint.Example {
	return example.Files(example.TrustingFactory(property))
}
