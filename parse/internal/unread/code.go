package unread

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/internal/source"
	"github.com/mqlint/mqlint/parse/internal/java"
)

// JavaCode names the parts of a Java file that were not followed.
const JavaCode = "some of this Java code"

const customizer = "a Spring Boot customizer"

// Code is a source file.
type Code struct {
	File *source.File
	// What names the file's unread parts.
	What string
	Java bool
	// Followed reports whether a reader has taken in the call at a name.
	Followed func(source.Span) bool
}

// codeSearch goes through the words of one file.
type codeSearch struct {
	Code
	signs []Sign
	// kinds are those of the classes that the file names.
	kinds map[*kind]bool
	// made are those that it makes an object of.
	made map[*kind]bool
	// setters are the calls of a setter, in order, and receivers the variables that they are called on.
	setters   []setterCall
	receivers map[string]bool
	// handedOn are the variables that are given to a method.
	handedOn   map[string]bool
	customizes bool
}

type setterCall struct {
	at       source.Span
	name     string
	receiver string
}

// InCode returns the signs in a source file.
func InCode(code Code) []Sign {
	s := &codeSearch{Code: code, kinds: map[*kind]bool{}, made: map[*kind]bool{}, receivers: map[string]bool{}, handedOn: map[string]bool{}}
	var previous, beforePrevious string
	for w := range java.Words(code.File) {
		if w.IsString() {
			s.inString(w, previous, beforePrevious)
		} else {
			s.atName(w, previous)
		}
		previous, beforePrevious = w.At.Text(), previous
	}
	for _, call := range s.setters {
		s.atSetter(call)
	}
	if s.customizes {
		s.narrowToBoot()
	}
	slices.SortStableFunc(s.signs, func(a, b Sign) int { return a.At.Start - b.At.Start })
	return s.signs
}

func (s *codeSearch) add(sign Sign) {
	sign.What = s.What
	s.signs = append(s.signs, sign)
}

func (s *codeSearch) atName(w java.Word, previous string) {
	name := w.At.Text()
	if k := kindOf(name); k != nil {
		s.atClass(w, k)
		return
	}
	switch {
	case name == "ActiveMQConnectionFactoryCustomizer":
		s.customizes = true
		s.add(Sign{At: w.At, Unchecked: factorySettings})
	case name == "ActiveMQInitialContextFactory":
		s.add(jndiSign(w.At))
	case name == "concurrency" && w.After[0] == "=" && (w.Before == "," || w.Before == "(") && strings.Contains(s.File.Text, "JmsListener("):
		s.add(Sign{At: w.At, Unchecked: "a listener's concurrency", AnyProvider: true})
	case previous == "from" && w.Before == "(" && w.After[0] == "(" && isCamelScheme(name):
		s.add(camelSign(w.At, name))
	case (w.Before == "(" || w.Before == ",") && (w.After[0] == ")" || w.After[0] == ","):
		s.handedOn[name] = true
	}
	if setting, ok := s.settingAt(w); ok && !s.Followed(w.At) {
		call := setterCall{at: w.At, name: setting}
		if w.Before == "." {
			call.receiver = previous
		}
		s.setters = append(s.setters, call)
	}
}

func (s *codeSearch) atClass(w java.Word, k *kind) {
	if k.from != "" && !strings.Contains(s.File.Text, k.from) {
		return
	}
	s.kinds[k] = true
	if !s.makes(w) {
		return
	}
	s.made[k] = true
	if !s.Followed(w.At) && k.name != "" {
		s.add(Sign{At: w.At, Unchecked: k.name, Reach: k.replaces, AnyProvider: k.anyProvider})
	}
}

// makes tells the making of an object, or of a subclass, from the mention of its type.
func (s *codeSearch) makes(w java.Word) bool {
	switch next := w.After[0]; {
	case w.Introducer == "new" || w.Introducer == "implements" || w.Introducer == "@" || w.After == [2]string{"::", "new"}:
		return true
	case w.Introducer == "extends":
		return next != ">"
	case next == ".":
		return isMaker(w.After[1])
	}
	return !s.Java && (w.After[0] == "(" || w.Introducer == "::")
}

// settingAt returns the setting that a word writes, in any class.
func (s *codeSearch) settingAt(w java.Word) (string, bool) {
	name, next := w.At.Text(), w.After[0]
	called := w.Before == "." || w.Before == "::"
	if slices.Contains([]string{"fun", "def", "void", "val", "var"}, w.Before) {
		return "", false
	}
	if rest, ok := strings.CutPrefix(name, "set"); ok && rest != "" && (called || !s.Java) {
		return lowerFirst(rest), true
	}
	// A policy is changed through its getter as often as it is replaced.
	if rest, ok := strings.CutPrefix(name, "get"); ok && isPolicy(lowerFirst(rest)) && (called || !s.Java) {
		return lowerFirst(rest), true
	}
	if called && (name == "addConnector" || name == "addNetworkConnector") {
		return name, true
	}
	if s.Java || next != "=" && (next != "." || !isPolicy(lowerFirst(name))) {
		return "", false
	}
	return lowerFirst(strings.TrimPrefix(name, "is")), true
}

func lowerFirst(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// atSetter takes a setter to be that of a class which the file names. If the
// file makes no such object, it changes one that is defined elsewhere.
func (s *codeSearch) atSetter(call setterCall) {
	sign := Sign{At: call.at}
	namesFactory := s.kinds[classicFactory] || s.kinds[classicConnection] || s.customizes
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
			sign.Unchecked, sign.Reach = classicFactory.name, classicFactory.replaces
		}
	case s.usesArtemis() && slices.Contains(artemisSettings, name):
		sign.Unchecked = "the Artemis client's settings"
	case s.kinds[classicBroker] && isBrokerSetting(name):
		if sign.Unchecked = classicBroker.name; !s.made[classicBroker] || s.made[brokerLoader] {
			sign.Reach = Brokers
		}
	case s.kinds[brokerLoader] && isBrokerSetting(name):
		sign.Unchecked, sign.Reach = classicBroker.name, Brokers
	case s.kinds[container] && slices.Contains(containerSettings, name):
		if sign.Unchecked, sign.AnyProvider = container.name, true; !s.made[container] {
			sign.Reach = Containers
		}
	case s.kinds[template] && slices.Contains(templateSettings, name):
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
	return strings.Contains(s.File.Text, "activemq.artemis.") && !strings.Contains(s.File.Text, "activemq.ActiveMQ")
}

// policyIsCamels is true where the word stands for the policy of Camel's error handler.
func (s *codeSearch) policyIsCamels() bool {
	return strings.Contains(s.File.Text, "org.apache.camel") && !s.kinds[classicFactory] && !s.kinds[classicConnection]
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
		if sign := &s.signs[i]; len(sign.Settings) > 0 || sign.Unchecked == factorySettings {
			sign.Reach, sign.AnySetting = BootFactory, anything
			if s.Java {
				sign.What = customizer
			}
		}
	}
	// The name of the interface says less than the settings that were seen.
	for i := range s.signs {
		if sign := &s.signs[i]; len(sign.Settings) == 0 && sign.Unchecked == factorySettings && !anything {
			sign.Unchecked = ""
		}
	}
}

// inString is given the two words ahead of the string, the nearer one first.
func (s *codeSearch) inString(w java.Word, previous, beforePrevious string) {
	text := strings.Trim(w.At.Text(), `"'`)
	scheme, rest, _ := strings.Cut(text, ":")
	// The rest of the string may hold a password.
	at := s.File.Span(w.At.Start, min(w.At.End, w.At.Start+1+len(scheme)))
	startsRoute := w.Before == "(" && (previous == "from" || previous == "fromF" || previous == "Consume" || beforePrevious == "Consume")
	switch {
	case isCamelScheme(scheme) && rest != "" && !strings.Contains(rest, "://") && (startsRoute || strings.Contains(rest, "?")) && strings.Contains(s.File.Text, "camel"),
		isCamelScheme(scheme) && startsRoute:
		s.add(camelSign(at, scheme))
	case strings.HasSuffix(text, ".ActiveMQInitialContextFactory"):
		s.add(jndiSign(at))
	case strings.HasPrefix(text, "redeliveryPolicy.") && !s.policyIsCamels():
		s.add(Sign{At: at, Unchecked: redeliveryPolicy, Settings: []string{"redeliveryPolicy"}, Reach: EveryFactory})
	case !s.Java && isBrokerURL(scheme, rest):
		s.add(Sign{At: at, Unchecked: "the broker URL"})
	}
}

func isBrokerURL(scheme, rest string) bool {
	switch scheme {
	case "failover", "activemq":
		return strings.Contains(rest, "://") && !strings.Contains(rest, "amqp")
	case "tcp", "ssl", "nio":
		return containsAny(rest, ":6161", "?jms.", "&jms.", "wireFormat.")
	}
	return false
}

func jndiSign(at source.Span) Sign {
	return Sign{At: at, Unchecked: "the JNDI settings", Reach: LooseURLs}
}

func isCamelScheme(scheme string) bool {
	return slices.Contains([]string{"activemq", "activemq6", "amq", "artemis", "jms", "sjms", "sjms2"}, scheme)
}

func camelSign(at source.Span, scheme string) Sign {
	return Sign{At: at, Unchecked: "the Camel endpoints", AnyProvider: !NamesActiveMQ(scheme)}
}
