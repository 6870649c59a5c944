package cli

import (
	"context"
	"os"
	"slices"

	"github.com/mqlint/mqlint/internal/lsp"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/runtime"
)

type lspCommand struct {
	// Clients of VS Code add this flag.
	Stdio bool `hidden:""`
	readFlags
}

func (c *lspCommand) Run(t *terminal) error {
	t.heap.keepSmall()
	open := func(dir string, paths []string, overlay parse.Overlay) (*lsp.Project, error) {
		flags := projectFlags{Paths: slices.Clone(paths), readFlags: c.readFlags, site: site{dir: dir, overlay: overlay}, whole: true}
		p, err := flags.open(t)
		if err == nil {
			_, err = (&gateFlags{}).useBaselines(p)
		}
		if err != nil {
			return nil, err
		}
		return &lsp.Project{Workspace: p.Workspace, Options: p.fixOptions(runtime.Bundled())}, nil
	}
	return lsp.Serve(context.Background(), t.stdin, os.Stdout, lsp.Options{Open: open, Root: c.Root, Version: ownVersion()})
}
