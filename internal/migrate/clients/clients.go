// Package clients accounts for the applications in a migration to Artemis.
// They either stay on OpenWire or are converted to the Core client.
package clients

import (
	"errors"

	"github.com/mqlint/mqlint/internal/migrate"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
)

// Stay says what becomes of clients that keep the Classic library.
func Stay(*parse.Workspace) *migrate.Plan { return &migrate.Plan{} }

// ToCore converts the clients to the Core library. locked gives the reason
// why a file may not be edited, or "".
func ToCore(_ *parse.Workspace, _ func(*model.File) string) (*migrate.Plan, error) {
	return nil, errors.New("conversion to Core clients is not built yet")
}
