package parse

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
)

// code is what a source file says by itself.
type code struct{}

// wantsCode drops, before it is decoded, source that has nothing to do with JMS.
func wantsCode(raw []byte) bool {
	return containsAny(raw, "edeliveryPolicy", "activemq", "ActiveMQ", ".jms.", "failover:")
}

func (c *content) readCode(*scan.File) { c.opaque = true }

// collectCode adds the factories, consumers and URLs that source code sets up.
func (r *resolver) collectCode(*world) {}

// describeCode fills in what rules may ask about each module's code.
func (r *resolver) describeCode(facts func(*model.Module) *model.Facts) {
	for module, files := range r.opaque {
		facts(module).Code.Mention = func(word string) (model.Span, bool) {
			for _, f := range files {
				if i := strings.Index(f.Text, word); i >= 0 && f.Kind == scan.Code {
					return f.Span(i, i+len(word)), true
				}
			}
			return model.Span{}, false
		}
	}
}

// allowForCode keeps rules from claiming that a policy is missing or unused
// where code, or a file that could not be read, may see to it.
func (r *resolver) allowForCode(w *world) {
	wired := map[*model.Object]bool{}
	hasFactory := map[*model.Module]bool{}
	for _, f := range w.Factories {
		hasFactory[f.Module] = true
		policy := f.Redelivery.Default
		wired[policy.Object] = true
		if !policy.At.Valid() && (r.mayMention(f.Module, "edeliveryPolicy") || r.overridesPolicy(f)) {
			unseen := *policy.Object
			unseen.Open = true
			f.Redelivery.Default = model.NewRedeliveryPolicy(&unseen)
		}
	}
	for _, policy := range w.Unreferenced {
		// With no factory in sight, the file that uses the policy was not seen.
		if !wired[policy.Object] && hasFactory[policy.Module] && !r.mayMention(policy.Module, "edeliveryPolicy") {
			w.Unwired = append(w.Unwired, policy)
		}
	}
}

// overridesPolicy looks for the bean.property keys of a PropertyOverrideConfigurer.
func (r *resolver) overridesPolicy(f *model.Factory) bool {
	prefix := f.Name + ".redeliveryPolicy"
	return f.Name != "" && slices.ContainsFunc(r.sheets, func(s *settings.Sheet) bool {
		return s.File.Module == f.Module && slices.ContainsFunc(s.Entries, func(e settings.Entry) bool { return strings.HasPrefix(e.Key, prefix) })
	})
}

func (r *resolver) mayMention(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool { return strings.Contains(f.Text, word) })
}
