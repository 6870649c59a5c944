package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/mqlint/mqlint/fix"
)

// write calls plan until its draft is on disk, or just once if none is wanted there.
func (t *terminal) write(ctx context.Context, wanted bool, plan func(fix.Refused) (fix.Draft, error)) error {
	planned := func(refused fix.Refused) (fix.Draft, error) {
		return unlessInterrupted(ctx, func() (fix.Draft, error) { return plan(refused) })
	}
	if !wanted {
		_, err := planned(nil)
		return cmp.Or(err, ctx.Err())
	}
	waiting := func(folder string) { t.complain(fmt.Errorf("waiting for another process that has locked %s", folder)) }
	return fix.Write(ctx, waiting, func(refused fix.Refused) (fix.Draft, error) {
		draft, err := planned(refused)
		if err == nil {
			// The next plan needs the same input, and a stream can be read only once.
			if piped := draft.Workspace.Stdin(); piped != nil {
				t.stdin = bytes.NewReader(piped)
			}
		}
		return draft, err
	})
}
