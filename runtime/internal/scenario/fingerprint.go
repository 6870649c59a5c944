package scenario

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/stage"
)

// Fingerprint is the same for jobs that must give the same result.
type Fingerprint [sha256.Size]byte

// Fingerprints hashes what jobs depend on, and each object only once.
type Fingerprints map[*model.Object]Fingerprint

// Of returns a job's fingerprint. Bean names and places in files play no part.
func (known Fingerprints) Of(j *Job) Fingerprint {
	h := sha256.New()
	c := j.Result.Case
	index := func(n *stage.Node) int { return slices.Index(j.Plan.Nodes, n) }
	fmt.Fprintln(h, c.Scenario, c.Backlog, c.NonPersistent, j.destination, j.durable, j.failure, index(j.from), index(j.to), j.Plan.Release.Version, j.Plan.Release.Hint)
	if f := j.Plan.Factory; f != nil {
		fmt.Fprintln(h, f.StartsAfterBroker, f.Redelivery.Default.Open)
		known.write(h, f.Object)
		for _, u := range f.URL.Endpoints() {
			if route := j.Plan.Route(nil, u); route != nil {
				fmt.Fprintln(h, index(route.Node))
			}
		}
	}
	if j.consumer != nil {
		for _, name := range []string{"cacheLevel", "cacheLevelName"} {
			fmt.Fprintln(h, j.consumer.Get(name))
		}
	}
	for _, n := range j.Plan.Nodes {
		fmt.Fprintln(h, n.Name, n.Store, n.Embedded)
		if n.Broker != nil {
			fmt.Fprintln(h, n.ID)
			known.write(h, n.Broker.Object)
		}
	}
	return Fingerprint(h.Sum(nil))
}

func (known Fingerprints) write(w io.Writer, o *model.Object) {
	sum, done := known[o]
	if !done {
		known[o] = Fingerprint{} // ends a cycle of references
		h := sha256.New()
		fmt.Fprintln(h, o.Class, o.Open, o.Release.Version, o.Release.Hint)
		for _, p := range slices.Concat(o.Args, o.Properties) {
			fmt.Fprintf(h, "%s %d %q %q %d\n", p.Name, p.Value.State, p.Value, p.Items, len(p.Objects))
			for _, child := range p.Objects {
				known.write(h, child)
			}
		}
		sum = Fingerprint(h.Sum(nil))
		known[o] = sum
	}
	fmt.Fprintf(w, "%s", sum[:])
}
