package clients

import (
	"slices"
	"strconv"

	"github.com/mqlint/mqlint/parse/model"
)

var delayOptions = []string{"initialReconnectDelay", "maxReconnectDelay", "useExponentialBackOff", "backOffMultiplier", "reconnectDelayExponent"}

// reconnection returns the Core options that retry as a failover: URL does.
func reconnection(u *model.URL) []option {
	attempts := u.Get("maxReconnectAttempts").IntOr(-1)
	if attempts < 0 || attempts == 0 && u.Release().Before(5, 6, 0) {
		attempts = -1
	}
	initial := u.Get("startupMaxReconnectAttempts").IntOr(-1)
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
	isWritten := func(name string) bool { return u.Get(name).IsSet() }
	if attempts <= 0 && initial <= 1 && !slices.ContainsFunc(delayOptions, isWritten) {
		return options
	}
	// These defaults are FailoverTransport's.
	add("retryInterval", max(u.Get("initialReconnectDelay").IntOr(10), 1))
	if backOff := u.Get("useExponentialBackOff"); !backOff.IsSet() || backOff.IsTrue() {
		multiplier := "2"
		for _, name := range []string{"reconnectDelayExponent", "backOffMultiplier"} {
			if isWritten(name) {
				multiplier = u.Get(name).String()
			}
		}
		options = append(options, option{"retryIntervalMultiplier", multiplier})
		add("maxRetryInterval", max(u.Get("maxReconnectDelay").IntOr(30_000), 1))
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
	case "useExponentialBackOff", "backOffMultiplier", "reconnectDelayExponent":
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
