package parse

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/internal/java"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/model"
)

// code is what a source file says by itself.
type code struct {
	// unit is nil for Kotlin, Groovy and Scala, which are only searched for words.
	unit *java.Unit
}

// wantsCode drops, before it is decoded, source that has nothing to do with JMS.
func wantsCode(raw []byte) bool {
	return containsAny(raw, "activemq", "edeliveryPolicy", "ActiveMQ", ".jms.", "failover:", `"tcp://`, `"ssl://`, `"nio://`, `"vm://`)
}

// readCode leaves even Java opaque, since code can always do more than is followed.
func (c *content) readCode(f *scan.File) {
	c.opaque = true
	if strings.EqualFold(path.Ext(f.Path), ".java") {
		c.code.unit = java.NewUnit(f)
		if failure := c.code.unit.PastLimit(); failure != nil && (f.Named || scan.MayConcernActiveMQ(f.Text)) {
			c.fail(f, model.Unreadable, failure)
		}
	}
}

// collectCode adds the factories, consumers and URLs that source code sets up.
func (r *resolver) collectCode(w *world) {
	var units []*java.Unit
	for _, f := range r.tree.Files {
		if unit := r.contentOf(f).code.unit; unit != nil {
			units = append(units, unit)
		}
	}
	w.code = java.Collect(units, java.Setting{
		Model: w.Model, Release: r.releaseOf, Unread: memo(r.unreadMentions), Configured: memo(r.configurationMentions),
		View: func(f *scan.File) *settings.View { return &settings.View{Environment: w.environment, File: f} },
	})
	w.Candidates = append(w.Candidates, w.code.Candidates...)
}

// describeCode fills in what rules may ask about each module's code.
func (r *resolver) describeCode(facts func(*model.Module) *model.Facts) {
	mention := memo(r.firstMention)
	for module, files := range r.opaque {
		described := &facts(module).Code
		described.Mention = func(word string) (model.Span, bool) {
			at := mention(module, word)
			return at, at.Valid()
		}
		for _, f := range files {
			if unit := r.contentOf(f).code.unit; unit != nil {
				described.Factory = described.Factory.Or(unit.BeanFactory())
			}
		}
	}
}

// firstMention prefers the main code to the tests.
func (r *resolver) firstMention(module *model.Module, word string) (inTest model.Span) {
	for _, f := range r.opaque[module] {
		if f.Kind != scan.Code || f.Test && inTest.Valid() {
			continue
		}
		if i := r.indexIn(f, word); i >= 0 && !f.Test {
			return f.Span(i, i+len(word))
		} else if i >= 0 {
			inTest = f.Span(i, i+len(word))
		}
	}
	return inTest
}

// indexIn finds a word, in Java outside comments.
func (r *resolver) indexIn(f *scan.File, word string) int {
	if r.contentOf(f).code.unit != nil {
		return java.Index(f.Text, word)
	}
	return strings.Index(f.Text, word)
}

// allowForUnread keeps rules from claiming that a policy is missing or unused
// where code, or a file that could not be read, may see to it.
func (r *resolver) allowForUnread(w *world) {
	wired := map[*model.Object]bool{}
	hasFactory := map[*model.Module]bool{}
	mentions, setsOthers, overridden := memo(r.mayMention), memo(r.setsOtherPolicy), memo(r.overriddenPolicies)
	for _, f := range w.Factories {
		inCode := mentions
		if w.code.Factories[f] {
			inCode = setsOthers
		}
		hasFactory[f.Module] = hasFactory[f.Module] || !w.code.Factories[f]
		policy := f.Redelivery.Default
		wired[policy.Object] = true
		if !policy.At.Valid() && !policy.Open && (inCode(f.Module, "edeliveryPolicy") || overridden(f.Module, ".redeliveryPolicy")[f.Name]) {
			unseen := *policy.Object
			unseen.Open = true
			f.Redelivery.Default = model.NewRedeliveryPolicy(&unseen)
		}
	}
	for _, policy := range w.Unreferenced {
		// With no factory in sight, the file that uses the policy was not seen.
		if !wired[policy.Object] && hasFactory[policy.Module] && !mentions(policy.Module, "edeliveryPolicy") {
			w.Unwired = append(w.Unwired, policy)
		}
	}
}

// overriddenPolicies returns the beans that the bean.property keys of a
// PropertyOverrideConfigurer may give a redelivery policy.
func (r *resolver) overriddenPolicies(module *model.Module, setting string) map[string]bool {
	beans := map[string]bool{}
	for _, s := range r.sheets {
		for i := 0; s.File.Module == module && i < len(s.Entries); i++ {
			if bean, _, sets := strings.Cut(s.Entries[i].Key, setting); sets && bean != "" {
				beans[bean] = true
			}
		}
	}
	return beans
}

func (r *resolver) mayMention(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool { return r.indexIn(f, word) >= 0 })
}

// setsOtherPolicy reports whether a module may change a policy out of sight of the code that makes the factory.
func (r *resolver) setsOtherPolicy(module *model.Module, word string) bool {
	return r.unreadMentions(module, word) || slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool {
		unit := r.contentOf(f).code.unit
		return unit != nil && unit.SetsOtherPolicy()
	})
}

func (r *resolver) unreadMentions(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.opaque[module], func(f *scan.File) bool {
		unit := r.contentOf(f).code.unit
		return !f.Test && (unit == nil || unit.Broken()) && strings.Contains(f.Text, word)
	})
}

// configurationMentions looks in a module's XML, and in what may set any module's environment.
func (r *resolver) configurationMentions(module *model.Module, word string) bool {
	return slices.ContainsFunc(r.tree.Files, func(f *scan.File) bool {
		applies := f.Kind == scan.XML && f.Module == module || f.Kind == scan.Environment || f.Kind == scan.YAML
		return applies && !f.Test && strings.Contains(f.Text, word)
	})
}

// memo spares a search through all files being repeated for each factory or listener.
func memo[Answer any](search func(*model.Module, string) Answer) func(*model.Module, string) Answer {
	type question struct {
		module *model.Module
		word   string
	}
	var mutex sync.Mutex
	answers := map[question]Answer{}
	return func(module *model.Module, word string) Answer {
		mutex.Lock()
		defer mutex.Unlock()
		q := question{module, word}
		if _, asked := answers[q]; !asked {
			answers[q] = search(module, word)
		}
		return answers[q]
	}
}
