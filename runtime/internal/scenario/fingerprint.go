package scenario

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/stage"
)

// Fingerprint is the same for jobs that must give the same result.
type Fingerprint [sha256.Size]byte

// Fingerprint hashes what the job depends on.
func (j *Job) Fingerprint(digests model.Digests) Fingerprint {
	h := sha256.New()
	c := j.Result.Case
	index := func(n *stage.Node) int { return slices.Index(j.Plan.Nodes, n) }
	want := j.want
	want.Container = nil
	fmt.Fprintln(h, c.Scenario, c.Backlog, c.NonPersistent, want, j.timeToLive, j.refusals, index(j.from), index(j.to), j.Plan.Release.Version, j.Plan.Release.Hint)
	if f := j.Plan.Factory; f != nil {
		fmt.Fprintln(h, f.StartsAfterBroker, f.EarlyUser.Valid(), f.Redelivery.Default.Open, digests.Of(f.Object))
		for _, u := range f.URL.Endpoints() {
			if route := j.Plan.Route(nil, u); route != nil {
				fmt.Fprintln(h, index(route.Node))
			}
		}
	}
	if container := j.want.Container; container != nil {
		fmt.Fprintln(h, container.CacheSetting())
	}
	for _, n := range j.Plan.Nodes {
		fmt.Fprintln(h, n.Name, n.Store, n.Embedded)
		if n.Broker != nil {
			fmt.Fprintf(h, "%s %s\n", n.ID, digests.Of(n.Broker.Object))
		}
	}
	return Fingerprint(h.Sum(nil))
}
