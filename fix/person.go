package fix

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
)

// Person chooses among the suggested fixes. Answers are kept, so that a repair
// which starts again on newer text asks nothing twice.
type Person struct {
	// Ask shows a fix and returns the answer.
	Ask func(Question) (Answer, error)

	answers map[identity]bool
	// rest and skipped stand for the answers that were given for many fixes at once.
	rest    Answer
	skipped []*lint.Rule
}

// Question is a suggested fix that cures and breaks nothing, as far as runs can tell.
type Question struct {
	Outcome
	// Files hold its edits alone.
	Files []Edited
	// Left counts the suggested fixes that are still open, this one included.
	Left int
}

// Answer is what a person says to a Question.
type Answer uint8

// The answers.
const (
	Yes      Answer = iota + 1
	No              // leave this one
	All             // take this one, and those of the rest that Options.Suggested would
	SkipRule        // leave this one and the others of its rule
	Quit            // leave this one and the rest
)

// ask goes through the suggested fixes one at a time, each on the text that the
// earlier answers have made.
func (r *repair) ask(p *Person) error {
	if p.answers == nil {
		p.answers = map[identity]bool{}
	}
	for {
		open := slices.DeleteFunc(r.untried(lint.Suggested), func(f lint.Finding) bool { return !r.open(f) || p.hasDeclined(f) })
		if len(open) == 0 {
			return nil
		}
		key := identityOf(open[0])
		t := trial{ctx: r.ctx, base: r.current, personDecides: p.answers[key] || p.rest != All}
		if err := t.decide(open[:1]); err != nil {
			return err
		}
		if r.hold(t.rejected); len(t.accepted) == 0 {
			continue
		}
		if taken, err := p.takes(Question{Outcome: t.accepted[0], Files: t.next.Since(r.current.Revision), Left: len(open)}); err != nil {
			return err
		} else if !taken {
			continue
		}
		r.apply(&t)
		if err := r.settle(); err != nil {
			return err
		}
	}
}

func (p *Person) hasDeclined(f lint.Finding) bool {
	taken, answered := p.answers[identityOf(f)]
	return !taken && (answered || p.rest == Quit || slices.Contains(p.skipped, f.Rule))
}

func (p *Person) takes(q Question) (bool, error) {
	key := identityOf(q.Finding)
	if p.answers[key] || p.rest == All {
		return true, nil
	}
	answer, err := p.Ask(q)
	if err != nil {
		return false, err
	}
	switch p.answers[key] = answer == Yes || answer == All; answer {
	case All, Quit:
		p.rest = answer
	case SkipRule:
		p.skipped = append(p.skipped, q.Finding.Rule)
	}
	return p.answers[key], nil
}
