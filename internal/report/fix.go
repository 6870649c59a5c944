package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/internal/words"
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/runtime/observe"
)

func (p Palette) verdict(o fix.Outcome, word string) string {
	if o.Applied || o.Verdict == fix.Verified {
		return p.paint(word, color.FgGreen)
	}
	return p.paint(word, color.FgYellow)
}

// evidence says what the runs showed of a fix, or why there were none.
func evidence(o fix.Outcome) string {
	switch {
	case o.Reason != "":
		return Place(o.Finding.At) + ": " + o.Reason
	case o.Before == nil:
		return Place(o.Finding.At) + ": " + o.Finding.Fix.Title
	case o.Verdict == fix.Regressed:
		return fmt.Sprintf("%s, %s: before, %s; after, %s", o.Before.Subject, o.Before.Case.Scenario, Observed(*o.Before), Observed(*o.After))
	}
	return o.Before.Subject + ": " + contrast(*o.Before, *o.After)
}

// contrast puts two results of one case side by side.
func contrast(before, after observe.Result) string {
	switch {
	case before.Reach != nil || before.Strand != nil:
		was, is := cmp.Or(before.Reach, before.Strand), cmp.Or(after.Reach, after.Strand)
		return fmt.Sprintf("%d of %d messages before, %d of %d after", was.Received, was.Sent, is.Received, is.Sent)
	case before.Outage != nil:
		return fmt.Sprintf("%d of %d messages survive a 30 s outage before, %d of %d after",
			before.Outage.Delivered, before.Outage.Sent, after.Outage.Delivered, after.Outage.Sent)
	case before.Connect != nil:
		first, total := "", after.Connect.Failed
		for uri, n := range after.Connect.Connections {
			total += n
			if most := after.Connect.Connections[first]; first == "" || n > most || n == most && uri < first {
				first = uri
			}
		}
		return fmt.Sprintf("%d of %d connections to %s before, %d of %[2]d after", before.Connect.Connections[first], total, first, after.Connect.Connections[first])
	}
	return "before, " + Observed(before) + "; after, " + Observed(after)
}

// Outcomes writes a line for each fix, and under an applied one its effect.
func Outcomes(w io.Writer, outcomes []fix.Outcome, p Palette) {
	for _, o := range outcomes {
		label, text := string(o.Finding.Fix.Class), evidence(o)
		if !o.Applied {
			if label = "held back"; o.Verdict != "" {
				text = string(o.Verdict) + ": " + text
			}
		}
		fmt.Fprintf(w, "%s  %s  %s\n", p.verdict(o, label), o.Finding.Rule.ID, Safe(text))
		if o.Applied && o.Finding.Fix.Class != lint.Safe {
			fmt.Fprintf(w, "%s  %s\n", strings.Repeat(" ", len(label)), p.paint(Safe(o.Finding.Fix.Effect), color.Faint))
		}
	}
}

// FixSummary says what was done, or would be, and what is left.
func FixSummary(plan *fix.Plan, written, suggested bool) string {
	applied, offered := 0, 0
	for _, o := range plan.Outcomes {
		if o.Applied {
			applied++
		}
	}
	for _, f := range plan.After.Findings {
		if f.Fix != nil && f.Fix.Class == lint.Suggested && f.Fix.Change.Refusal() == "" && !suggested {
			offered++
		}
	}
	done := words.Count(applied, "fix") + " in " + words.Count(len(plan.Files), "file")
	var sentences []string
	switch {
	case applied == 0:
		sentences = append(sentences, "Nothing to fix")
	case written:
		sentences = append(sentences, "Applied "+done)
	default:
		sentences = append(sentences, "--write would apply "+done)
	}
	if held := len(plan.Outcomes) - applied; held > 0 {
		sentences[0] = strings.Replace(sentences[0], "Nothing to fix", "Nothing applied", 1) + fmt.Sprintf("; %d held back", held)
	}
	if left := counted(plan.After); left != "" {
		sentences = append(sentences, "Left: "+left)
	}
	if offered > 0 {
		sentences = append(sentences, "--suggested offers "+words.Count(offered, "more fix"))
	}
	if plan.After.NotChecked > 0 {
		sentences = append(sentences, words.Count(plan.After.NotChecked, "file")+" could not be checked")
	}
	return strings.Join(sentences, ". ") + "."
}

// Diff writes a unified diff. For a terminal it is coloured and made harmless;
// otherwise it stays as it is, byte for byte.
func Diff(w io.Writer, diff string, p Palette, terminal bool) {
	number := 0
	for line := range strings.Lines(diff) {
		line = strings.TrimSuffix(line, "\n")
		if terminal {
			line = Printable(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
		}
		switch number++; {
		case number <= 2:
			line = p.paint(line, color.Bold)
		case line[0] == '@':
			line = p.paint(line, color.FgCyan)
		case line[0] == '+':
			line = p.paint(line, color.FgGreen)
		case line[0] == '-':
			line = p.paint(line, color.FgRed)
		}
		fmt.Fprintln(w, line)
	}
}

type jsonOutcome struct {
	Rule string `json:"rule"`
	jsonPlace
	jsonFix
	Applied  bool             `json:"applied"`
	Scenario observe.Scenario `json:"scenario,omitempty"`
	Subject  string           `json:"subject,omitempty"`
	Before   observed         `json:"before"`
	After    observed         `json:"after"`
	Verdict  fix.Verdict      `json:"verdict,omitempty"`
	Summary  string           `json:"summary"`
}

func outcomeDocument(o fix.Outcome) jsonOutcome {
	document := jsonOutcome{
		Rule: o.Finding.Rule.ID, jsonPlace: placeOf(o.Finding.At), jsonFix: *findingDocument(o.Finding).Fix,
		Applied: o.Applied, Verdict: o.Verdict, Summary: Masked(evidence(o)),
	}
	if proof := o.Finding.Fix.Proof; proof != nil && len(proof.Cases) > 0 {
		document.Scenario = proof.Cases[0].Scenario
	}
	if o.Before != nil {
		document.Scenario, document.Subject = o.Before.Case.Scenario, Masked(o.Before.Subject)
		document.Before, document.After = observed(*o.Before), observed(*o.After)
	}
	return document
}

type jsonEdited struct {
	File string `json:"file"`
	Diff string `json:"diff"`
}

func editedDocument(e fix.Edited) jsonEdited { return jsonEdited{e.File.Path, e.TextDiff()} }

// FixJSON writes a repair as one document, with the findings that it leaves.
func FixJSON(w io.Writer, plan *fix.Plan, written bool, urls []string) error {
	return writeJSON(w, struct {
		jsonCheck
		Written bool          `json:"written"`
		Fixes   []jsonOutcome `json:"fixes"`
		Files   []jsonEdited  `json:"files"`
		URLs    []string      `json:"urls"`
	}{
		checkDocument(plan.After), written, mapped(plan.Outcomes, outcomeDocument),
		mapped(plan.Files, editedDocument), mapped(urls, Masked),
	})
}
