package policy

import (
	"github.com/mqlint/mqlint/parse/model"
)

// setInCode reports whether the broker's module has code that calls a setter.
func setInCode(m *model.Model, b *model.Broker, setter string) bool {
	_, found := m.Facts(b.Module).Code.Mentions(setter)
	return found
}
