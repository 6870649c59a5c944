package clients

import (
	"slices"
	"strconv"

	"github.com/mqlint/mqlint/parse/model"
)

// reconnection returns the Core options that retry as a failover: URL does.
func reconnection(u *model.URL) []option {
	f := u.Failover()
	attempts, initial := max(f.Attempts.Count(), model.Endless), f.StartupAttempts.Count()
	if initial < 0 {
		initial = attempts
	}
	if initial == 0 {
		initial = 1
	}
	var options []option
	add := func(name string, n int64) { options = append(options, option{name, strconv.FormatInt(n, 10)}) }
	switch {
	case attempts == 0:
	case len(u.Members) == 1:
		add("reconnectAttempts", attempts)
	default:
		// reconnectAttempts tries only the lost broker and its backup, and has to
		// run out before failoverAttempts turns to the rest (ClientSessionFactoryImpl).
		options = append(options, option{"ha", "true"})
		add("reconnectAttempts", 1)
		add("failoverAttempts", attempts)
	}
	if initial != 1 {
		add("initialConnectAttempts", initial)
	}
	if attempts <= 0 && initial <= 1 && !slices.ContainsFunc([]model.Setting{f.InitialDelay, f.MaxDelay, f.BackOff, f.Exponent}, model.Setting.IsSet) {
		return options
	}
	add("retryInterval", max(f.InitialDelay.Number(), 1))
	if f.BackOff.On() {
		options = append(options, option{"retryIntervalMultiplier", strconv.FormatFloat(f.Exponent.Factor(), 'f', -1, 64)})
		add("maxRetryInterval", max(f.MaxDelay.Number(), 1))
	}
	return options
}

// failoverAnswer accounts for an option of the failover transport itself.
// Those that reconnection reads carry no options here.
func failoverAnswer(u *model.URL, name string, value model.Value) answer {
	described := func(coreName string) answer {
		a := becomes(option{name: coreName})
		a.options = nil
		return a
	}
	switch name {
	case "maxReconnectAttempts":
		if len(u.Members) > 1 {
			return described("failoverAttempts")
		}
		return described("reconnectAttempts")
	case "startupMaxReconnectAttempts":
		return described("initialConnectAttempts")
	case "initialReconnectDelay":
		return described("retryInterval")
	case "maxReconnectDelay":
		return described("maxRetryInterval")
	case "useExponentialBackOff", "reconnectDelayExponent":
		return described("retryIntervalMultiplier")
	case "timeout":
		return becomes(option{"callFailoverTimeout", value.String()}).but("it bounds every blocking call during a failover, not only a send")
	case "randomize":
		if value.IsTrue() || len(u.Members) == 1 {
			return coreDefault
		}
		return differs("Core starts at a random broker of the list; a backup that is not active is passed over")
	case "priorityBackup", "priorityURIs":
		return byHand("Core does not return to a preferred broker by itself; set allow-failback on the backup")
	case "backup", "backupPoolSize", "trackMessages", "trackTransactionProducers", "maxCacheSize", "warnAfterReconnectAttempts":
		return tuningOnly
	}
	return noEquivalent
}
