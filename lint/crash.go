package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/mqlint/mqlint/parse/model"
)

// run returns what the rule panicked with, or nil.
func (p *Pass) run() (cause any) {
	defer func() { cause = recover() }()
	p.rule.Run(p)
	return nil
}

// salvage follows a panic. It finds the files that cause one, and adds the
// findings that the rule makes before it comes to those.
func (p *Pass) salvage(cause any) []Failure {
	var failures []Failure
	last := map[*model.File]int{}
	for _, c := range p.culprits() {
		last[c.file] = 1
		failures = append(failures, p.failure(c.file.Span(0, 0), c.cause))
	}
	if len(failures) == 0 {
		return []Failure{p.failure(model.Span{}, cause)}
	}
	// Nothing is left out here, as a rule may report what it finds to be missing.
	again := p.arranged(func(f *model.File) (int, bool) { return last[f], true })
	again.Model.Network = p.Model.Network
	_ = again.run() // it ends in a panic that is among the failures
	p.findings = append(p.findings, again.findings...)
	return failures
}

func (p *Pass) failure(at model.Span, cause any) Failure {
	return Failure{At: at, Cause: fmt.Sprintf("rule %s crashed, which is a bug in mqlint: %v", p.rule.ID, cause)}
}

type culprit struct {
	file  *model.File
	cause any
}

// culprits returns each file that makes the rule panic when it joins the
// harmless files before it.
func (p *Pass) culprits() []culprit {
	var files []*model.File
	index := map[*model.File]int{}
	nothing := p.arranged(func(f *model.File) (int, bool) {
		if _, known := index[f]; !known && f != nil {
			index[f], files = len(files), append(files, f)
		}
		return 0, f == nil
	})
	if nothing.run() != nil {
		return nil
	}
	var found []culprit
	blamed := map[*model.File]bool{}
	runUpTo := func(last int) any {
		return p.arranged(func(f *model.File) (int, bool) { return 0, f == nil || index[f] <= last && !blamed[f] }).run()
	}
	for next := 0; ; next++ {
		next += sort.Search(len(files)-next, func(i int) bool { return runUpTo(next+i) != nil })
		if next == len(files) {
			return found
		}
		found = append(found, culprit{files[next], runUpTo(next)})
		blamed[files[next]] = true
	}
}

// placement says whether what a file defines is kept, and how late in each list.
type placement func(*model.File) (rank int, kept bool)

func (p *Pass) arranged(place placement) *Pass {
	m := p.Model
	brokers := arrange(m.Brokers, place, func(b *model.Broker) model.Span { return b.At })
	policyAt := func(r *model.RedeliveryPolicy) model.Span { return r.At }
	return &Pass{
		rule:     p.rule,
		Problems: arrange(p.Problems, place, func(problem model.Problem) model.Span { return problem.At }),
		Ignores:  arrange(p.Ignores, place, func(i *Ignore) model.Span { return i.At }),
		Model: &model.Model{
			Profile: m.Profile, Facts: m.Facts, Brokers: brokers, Network: model.NewNetwork(brokers, nil),
			Factories: arrange(m.Factories, place, func(f *model.Factory) model.Span { return f.At }),
			Consumers: arrange(m.Consumers, place, func(c *model.Consumer) model.Span { return c.At }),
			Producers: arrange(m.Producers, place, func(p *model.Producer) model.Span { return p.At }),
			Policies:  arrange(m.Policies, place, policyAt),
			Unwired:   arrange(m.Unwired, place, policyAt),
			URLs:      arrange(m.URLs, place, (*model.URL).Span),
			Beans:     arrange(m.Beans, place, func(b model.Bean) model.Span { return b.At }),
			Imports:   arrange(m.Imports, place, func(i model.Import) model.Span { return i.Resource.Span() }),
			Images:    arrange(m.Images, place, func(i model.Image) model.Span { return i.Release.At }),
			Artemis:   arrange(m.Artemis, place, func(b *model.ArtemisBroker) model.Span { return b.At }),
			CoreURLs:  arrange(m.CoreURLs, place, func(u *model.CoreURL) model.Span { return u.Text.Span() }),
			Keys: model.Keys{
				Applications: arrange(m.Keys.Applications, place, firstKey),
				Repeats:      arrange(m.Keys.Repeats, place, func(r model.Repeat) model.Span { return r.Winner.Value.Key }),
				Providers:    arrange(m.Keys.Providers, place, model.Text.Span),
			},
		},
	}
}

func firstKey(a *model.BootApplication) model.Span {
	if len(a.Keys) == 0 {
		return model.Span{}
	}
	return a.Keys[0].Value.Key
}

func arrange[T any](items []T, place placement, at func(T) model.Span) []T {
	rank := func(item T) int { rank, _ := place(at(item).File); return rank }
	items = slices.DeleteFunc(slices.Clone(items), func(item T) bool { _, kept := place(at(item).File); return !kept })
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
	return items
}
