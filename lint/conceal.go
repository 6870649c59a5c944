package lint

import (
	"slices"

	"github.com/mqlint/mqlint/parse/redact"
)

// concealed returns the finding without what it quotes of a password, which it
// may if it points into one.
func concealed(f Finding) Finding {
	pieces := redact.PiecesAt(f.At)
	if len(pieces) == 0 {
		return f
	}
	f.Message, f.Related = pieces.From(f.Message), slices.Clone(f.Related)
	for i, r := range f.Related {
		f.Related[i].Message = pieces.From(r.Message)
	}
	if f.Fix != nil {
		fix := *f.Fix
		fix.Title, fix.Effect = pieces.From(fix.Title), pieces.From(fix.Effect)
		f.Fix = &fix
	}
	return f
}

// ShownSubject returns the subject without such pieces. The subject itself is
// part of the fingerprint, and stays as it is.
func (f Finding) ShownSubject() string { return redact.PiecesAt(f.At).From(f.Subject) }
