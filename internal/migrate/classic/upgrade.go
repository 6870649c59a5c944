// Package classic moves a configuration to a newer ActiveMQ Classic, by edits
// that leave the rest of each file as it is.
package classic

import (
	"errors"

	"github.com/mqlint/mqlint/internal/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// Options say where a migration starts and ends.
type Options struct {
	// From may be zero: each object then has the release that its project
	// states, or an unknown one.
	From, To model.Version
	// PinDefaults writes out the old value of each default that has changed.
	PinDefaults bool
	// Locked says why a file may not be edited, or "". It may be nil.
	Locked func(*model.File) string
}

// Upgrade works out the edits, and writes nothing.
func Upgrade(w *parse.Workspace, o Options) (*migrate.Plan, error) {
	return nil, errors.New("migration to Classic is not available yet")
}
