package unread

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

type setterCall struct {
	at       source.Span
	name     string
	receiver string
}

// noteType looks for "Type name" and "name: Type".
func (s *codeSearch) noteType(w *syntax.Word, previous string) {
	isClass := func(word string) bool { return word != "" && 'A' <= word[0] && word[0] <= 'Z' }
	switch name, next := w.At.Text(), w.After[0]; {
	case isClass(previous) && (next == "=" || next == "," || next == ")" || next == ";") && w.Before == previous:
		s.types[name] = previous
	case !s.Java && w.After[0] == ":" && isClass(w.After[1]):
		s.types[name] = w.After[1]
	}
}

// mayBeOn reports whether a call may be on a class whose name has a word. The
// setters of a message, say, have the same names as a broker's.
func (s *codeSearch) mayBeOn(call setterCall, word string) bool {
	class, declared := s.types[call.receiver]
	return !declared || strings.Contains(class, word)
}

// isOnBroker asks for more than mayBeOn, as plugins name BrokerService and call setters on much else.
func (s *codeSearch) isOnBroker(call setterCall) bool {
	_, declared := s.types[call.receiver]
	return s.mayBeOn(call, "BrokerService") && (declared || call.receiver == "" || strings.Contains(strings.ToLower(call.receiver), "broker"))
}

// settingAt returns the setting that a word writes, in any class.
func (s *codeSearch) settingAt(w *syntax.Word) (string, bool) {
	name, next := w.At.Text(), w.After[0]
	called := w.Before == "." || w.Before == "::"
	switch w.Before {
	case "fun", "def", "void", "val", "var":
		return "", false
	}
	if rest, ok := strings.CutPrefix(name, "set"); ok && rest != "" && (called || !s.Java) {
		return words.LowerFirst(rest), true
	}
	// A policy is changed through its getter as often as it is replaced.
	if rest, ok := strings.CutPrefix(name, "get"); ok && strings.Contains(rest, "Policy") && isPolicy(words.LowerFirst(rest)) && (called || !s.Java) {
		return words.LowerFirst(rest), true
	}
	if called && (name == "addConnector" || name == "addNetworkConnector") {
		return name, true
	}
	if s.Java || next != "=" && (next != "." || !isPolicy(words.LowerFirst(name))) {
		return "", false
	}
	return words.LowerFirst(strings.TrimPrefix(name, "is")), true
}

// atSetter takes a setter to be that of a class which the file names. If the
// file makes no such object, it changes one that is defined elsewhere.
func (s *codeSearch) atSetter(call setterCall) {
	sign := Sign{At: call.at}
	namesFactory := (s.kinds[classicFactory] || s.kinds[classicConnection] || s.customizes) && s.mayBeOn(call, "Connection")
	switch name := call.name; {
	case isPolicy(name) && s.policyIsCamels():
		return
	case s.kinds[classicBroker] && name == "redeliveryPolicyMap":
		sign.Unchecked, sign.Settings, sign.Reach = classicBroker.name, []string{name}, LocalClients
	case name == "redeliveryPolicy" || name == "redeliveryPolicyMap":
		sign.Unchecked, sign.Settings, sign.Reach = redeliveryPolicy, []string{name}, EveryFactory
	case isPolicy(name) || namesFactory && isFactorySetting(name) && !s.usesArtemis():
		sign.Unchecked, sign.Settings, sign.Reach = factorySettings, []string{name}, SharedFactory
		if s.made[classicFactory] && !s.Java {
			// Its URL is likely one of the project's as it stands.
			sign.Unchecked, sign.Reach = classicFactory.name, classicFactory.replaces
			sign.Settings = slices.DeleteFunc(sign.Settings, func(name string) bool { return name == "brokerURL" })
		}
	case s.usesArtemis() && slices.Contains(artemisSettings, name):
		sign.Unchecked = "the Artemis client's settings"
	case (s.kinds[classicBroker] || s.kinds[brokerLoader]) && isBrokerSetting(name) && s.isOnBroker(call):
		if sign.Unchecked = classicBroker.name; !s.made[classicBroker] || s.made[brokerLoader] {
			sign.Reach = Brokers
		}
	case s.kinds[container] && slices.Contains(containerSettings, name) && s.mayBeOn(call, "Container"):
		if sign.Unchecked, sign.AnyProvider = container.name, true; !s.made[container] {
			sign.Reach = Containers
		}
	case s.kinds[template] && slices.Contains(templateSettings, name) && s.mayBeOn(call, "Template"):
		sign.Unchecked, sign.AnyProvider = template.name, true
	default:
		return
	}
	if len(sign.Settings) > 0 && call.receiver != "" {
		s.receivers[call.receiver] = true
	}
	s.add(sign)
}

func (s *codeSearch) usesArtemis() bool {
	return s.has("activemq.artemis.") && !s.has("activemq.ActiveMQ")
}

// policyIsCamels is true where the word stands for the policy of Camel's error handler.
func (s *codeSearch) policyIsCamels() bool {
	return s.has("org.apache.camel") && !s.kinds[classicFactory] && !s.kinds[classicConnection]
}

// narrowToBoot makes the file's factory settings those of its customizer, which
// is given no factory but Boot's. One that shows no setting, or hands the
// factory on, may set anything.
func (s *codeSearch) narrowToBoot() {
	anything := !slices.ContainsFunc(s.signs, func(sign Sign) bool { return len(sign.Settings) > 0 })
	for name := range s.receivers {
		anything = anything || s.handedOn[name]
	}
	for i := range s.signs {
		sign := &s.signs[i]
		if len(sign.Settings) == 0 && sign.Unchecked != factorySettings {
			continue
		}
		if sign.Reach, sign.AnySetting = BootFactory, anything; s.Parsed {
			sign.What = customizer
		}
		// The name of the interface says less than the settings that were seen.
		if len(sign.Settings) == 0 && !anything {
			sign.Unchecked = ""
		}
	}
}
