package fix

import (
	"cmp"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/runtime/observe"
)

// judge gives a fix the verdict of its own cases.
func judge(f lint.Finding, before, after []observe.Result) Outcome {
	if len(before) == 0 {
		return Outcome{Finding: f, Verdict: Unsupported, Reason: "the fix names no scenario to run"}
	}
	outcome := Outcome{Finding: f, Verdict: NotReproduced, Before: &before[0], After: &after[0]}
	for i := range before {
		decided := Outcome{Finding: f, Before: &before[i], After: &after[i]}
		switch {
		case before[i].Unsupported != "" || before[i].Broken != "":
			decided.Verdict, decided.Reason = Unsupported, cmp.Or(before[i].Unsupported, before[i].Broken)
			return decided
		case after[i].Unsupported != "":
			decided.Verdict, decided.Reason = Unsupported, after[i].Unsupported
			return decided
		case after[i].Broken != "":
			decided.Verdict = Regressed
			return decided
		case !f.Fix.Proof.Sound(after[i]):
			decided.Verdict = NotCured
			return decided
		case outcome.Verdict == NotReproduced && !f.Fix.Proof.Sound(before[i]):
			decided.Verdict = Verified
			outcome = decided
		}
	}
	return outcome
}

// worse is the same for every fix. A longer but bounded delay, or a dead letter
// in place of a loss, is a cost and not worse.
func worse(before, after observe.Result) bool {
	switch {
	case before.Unsupported != "" || before.Broken != "":
		return false
	case after.Unsupported != "" || after.Broken != "":
		return true
	case before.Connect != nil:
		return after.Connect.Failed > before.Connect.Failed
	case before.Failover != nil:
		was, is := before.Failover, after.Failover
		if was.Outcome != observe.Recovered {
			return worseOutcome(was.Outcome, is.Outcome)
		}
		return is.Outcome != observe.Recovered || is.SendBlockedMs == observe.Endless && was.SendBlockedMs != observe.Endless
	case before.Poison != nil:
		was, is := before.Poison.EndsIn, after.Poison.EndsIn
		return is != was && (is == observe.Dropped || is == observe.Redelivering)
	case before.Outage != nil:
		return after.Outage.Delivered < before.Outage.Delivered || after.Outage.Lost > before.Outage.Lost
	case before.Transport != nil:
		was, is := before.Transport, after.Transport
		if was.Outcome != observe.Connected {
			return worseOutcome(was.Outcome, is.Outcome)
		}
		return is.Outcome != observe.Connected || is.BrokersCreated > was.BrokersCreated || is.Lost > was.Lost || is.IdleDrops > was.IdleDrops
	}
	was, is := cmp.Or(before.Reach, before.Strand), cmp.Or(after.Reach, after.Strand)
	return min(is.Received, is.Sent) < min(was.Received, was.Sent) || is.Received > max(was.Received, is.Sent) || stranded(is) > stranded(was)
}

// worseOutcome covers a client that did not work before either: a failure that
// has become an endless wait is worse.
func worseOutcome(was, is observe.Outcome) bool {
	return was == observe.Failed && is == observe.Blocked
}

// stranded counts the messages that have left their broker and not arrived.
func stranded(d *observe.Delivery) int {
	count := 0
	for broker, left := range d.LeftOn {
		if broker != d.From {
			count += left
		}
	}
	return count
}
