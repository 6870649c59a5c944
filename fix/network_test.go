package fix_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/runtime"
	"github.com/mqlint/mqlint/runtime/observe"
)

func randomNetwork(random *rand.Rand) project {
	files, size := project{}, 3+random.IntN(3)
	for from := range size {
		var bridges []string
		for to := range size {
			if to != from && random.IntN(3) == 0 {
				bridges = append(bridges, fmt.Sprintf("b%d %s", to, []string{"", `duplex="true"`}[random.IntN(2)]))
			}
		}
		files[fmt.Sprintf("b%d.xml", from)] = broker(fmt.Sprint("b", from), "", bridges...)
	}
	return files
}

// The fixer's runs have a subscriber on every broker. This has one at a time.
func TestARaisedTTLDoublesNothingForALoneSubscriber(t *testing.T) {
	applied := 0
	for seed := range uint64(60) {
		files := randomNetwork(rand.New(rand.NewPCG(3, seed)))
		w := files.open(t, parse.Options{Target: catalog.Newest()})
		plan, err := fix.Repair(t.Context(), w, optionsFor(t, "network-ttl-short"))
		if err != nil {
			t.Fatal(err)
		}
		if len(plan.Files) == 0 {
			continue
		}
		applied++
		edited := map[string][]byte{}
		for _, e := range plan.Files {
			edited[e.File.Path] = e.New
		}
		before, after := loneSubscribers(t, w), loneSubscribers(t, w.With(edited))
		for i, was := range before {
			if is := after[i].Reach; was.Reach != nil && (is == nil || is.Received > max(was.Reach.Received, is.Sent)) {
				t.Errorf("seed %d, %s: %+v before, %+v after", seed, was.Subject, was.Reach, is)
			}
		}
	}
	if applied < 5 {
		t.Errorf("only %d networks were fixed, which shows too little", applied)
	}
}

func loneSubscribers(t *testing.T, w *parse.Workspace) []observe.Result {
	m := w.Project.Models[0]
	var cases []observe.Case
	for _, from := range m.Brokers {
		for _, to := range m.Brokers {
			if from != to && m.Network.Bridged(from, to) {
				cases = append(cases, observe.Case{Scenario: observe.Reach, From: from.ID, To: to.ID, Topic: true})
			}
		}
	}
	results, err := runtime.Bundled().Run(t.Context(), m, cases)
	if err != nil {
		t.Fatal(err)
	}
	return results
}
