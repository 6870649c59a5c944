package artemis

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/model"
)

// artemisOptionList has a line "reader option" for each option in Artemis' jars.
// TestClaimsArtemis checks it, and with -update writes it.
//
//go:embed artemis_options.txt
var artemisOptionList string

var coreOptions = sync.OnceValue(func() map[string][]string {
	byReader := map[string][]string{}
	for line := range strings.Lines(artemisOptionList) {
		reader, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		byReader[reader] = append(byReader[reader], name)
	}
	return byReader
})

// coreOptionsFor returns the options that have an effect in a role.
func coreOptionsFor(role model.Role) []string {
	switch role {
	case model.ListenerURL:
		return coreOptions()["acceptor"]
	case model.ClientURL:
		return slices.Concat(coreOptions()["connector"], coreOptions()["factory"])
	}
	return coreOptions()["connector"]
}

// isCoreOption reports whether any part of Artemis knows a name.
func isCoreOption(name string) bool {
	for _, names := range coreOptions() {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

// classicOnlyOptions gives the nearest option of Artemis, where there is one.
var classicOnlyOptions = map[string]string{
	"maxReconnectAttempts": "reconnectAttempts", "startupMaxReconnectAttempts": "initialConnectAttempts",
	"initialReconnectDelay": "retryInterval", "maxReconnectDelay": "maxRetryInterval", "backOffMultiplier": "retryIntervalMultiplier",
	"maximumConnections": "connectionsAllowed", "verifyHostName": "verifyHost", "socket.verifyHostName": "verifyHost",
	"jms.clientID": "clientID", "transport.needClientAuth": "needClientAuth", "transport.enabledProtocols": "enabledProtocols",
	"randomize": "", "priorityBackup": "", "useExponentialBackOff": "", "soTimeout": "", "soWriteTimeout": "",
}

func classicCounterpart(name string) (counterpart string, classic bool) {
	if counterpart, classic = classicOnlyOptions[name]; classic {
		return counterpart, true
	}
	if strings.HasPrefix(name, "jms.prefetchPolicy.") {
		return "consumerWindowSize", true
	}
	prefix, _, dotted := strings.Cut(name, ".")
	return "", dotted && slices.Contains([]string{"jms", "wireFormat", "transport", "socket", "nested"}, prefix)
}
