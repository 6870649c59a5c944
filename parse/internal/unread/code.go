package unread

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/syntax"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

const customizer = "a Spring Boot customizer"

// Code is a source file.
type Code struct {
	File *source.File
	// What names the file's unread parts.
	What string
	// Parsed is set for Java and Kotlin, whose reader strikes off the signs that it follows.
	Java, Parsed bool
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
	// handedOn are the variables that are given to a method, which matters only in a customizer.
	handedOn                 map[string]bool
	mayCustomize, customizes bool
	// options is where a string has a URL's options without the URL.
	options source.Span
	// types holds the class that each variable is declared with.
	types map[string]string
	// searched holds what has was asked.
	searched map[string]bool
}

// InCode returns the signs in a source file.
func InCode(code Code) []Sign {
	if code.Java && !mayBeInJava(code.File.Text) {
		return nil
	}
	s := &codeSearch{
		Code: code, mayCustomize: words.Any(code.File.Text, "Customizer"), kinds: map[*kind]bool{}, made: map[*kind]bool{},
		receivers: map[string]bool{}, handedOn: map[string]bool{}, types: map[string]string{}, searched: map[string]bool{},
	}
	var previous, beforePrevious string
	for w := range syntax.Words(code.File) {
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
	if s.options.Valid() && (s.customizes || !s.Java && s.made[classicFactory]) {
		s.add(Sign{At: s.options, Unchecked: "the broker URL", Settings: []string{"brokerURL"}, Reach: classicFactory.replaces})
	}
	if s.customizes {
		s.narrowToBoot()
	}
	if NamesOtherProvider(s.File.Text) {
		s.signs = slices.DeleteFunc(s.signs, func(sign Sign) bool { return sign.AnyProvider })
	}
	slices.SortStableFunc(s.signs, func(a, b Sign) int { return a.At.Start - b.At.Start })
	return s.signs
}

func (s *codeSearch) add(sign Sign) {
	sign.What = s.What
	s.signs = append(s.signs, sign)
}

func (s *codeSearch) has(word string) bool {
	if _, done := s.searched[word]; !done {
		s.searched[word] = words.Any(s.File.Text, word)
	}
	return s.searched[word]
}

func (s *codeSearch) atName(w *syntax.Word, previous string) {
	name := w.At.Text()
	if k := kindOf(name); k != nil {
		s.atClass(w, k)
		return
	}
	s.noteType(w, previous)
	switch {
	case name == "ActiveMQConnectionFactoryCustomizer":
		s.customizes = true
		s.add(Sign{At: w.At, Unchecked: factorySettings})
	case name == "ActiveMQInitialContextFactory":
		s.add(jndiSign(w.At))
	case name == "concurrency" && w.After[0] == "=" && (w.Before == "," || w.Before == "(") && s.has("JmsListener("):
		s.add(Sign{At: w.At, Unchecked: "a listener's concurrency", AnyProvider: true})
	case (name == "createConsumer" || name == "createReceiver" || strings.HasPrefix(name, "createDurable")) && w.Before == ".":
		if (s.has("createSession(true") || s.has("SESSION_TRANSACTED") || s.has("CLIENT_ACKNOWLEDGE")) && s.has(".jms.") {
			s.add(Sign{At: w.At, Unchecked: "the consumer", AnyProvider: true})
		}
	case previous == "from" && w.Before == "(" && w.After[0] == "(" && isCamelScheme(name):
		s.add(camelSign(w.At, name))
	case s.mayCustomize && (w.Before == "(" || w.Before == ",") && (w.After[0] == ")" || w.After[0] == ","):
		s.handedOn[name] = true
	}
	if setting, ok := s.settingAt(w); ok {
		call := setterCall{at: w.At, name: setting}
		if w.Before == "." {
			call.receiver = previous
		}
		s.setters = append(s.setters, call)
	}
}

func (s *codeSearch) atClass(w *syntax.Word, k *kind) {
	if !s.has(k.from) {
		return
	}
	s.kinds[k] = true
	if !s.makes(w) || k.annotation && w.Introducer != "@" {
		return
	}
	s.made[k] = true
	if k.name != "" {
		s.add(Sign{At: w.At, Unchecked: k.name, Reach: k.replaces, AnyProvider: k.anyProvider})
	}
}

// makes tells the making of an object, or of a subclass, from the mention of its type.
func (s *codeSearch) makes(w *syntax.Word) bool {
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

// inString is given the two words ahead of the string, the nearer one first.
func (s *codeSearch) inString(w *syntax.Word, previous, beforePrevious string) {
	text := strings.Trim(w.At.Text(), `"'`)
	scheme, rest, _ := strings.Cut(text, ":")
	// The rest of the string may hold a password.
	at := s.File.Span(w.At.Start, min(w.At.End, w.At.Start+1+len(scheme)))
	startsRoute := w.Before == "(" && (previous == "from" || previous == "fromF" || previous == "Consume" || beforePrevious == "Consume")
	switch {
	case isCamelScheme(scheme) && (startsRoute || strings.Contains(rest, "?") && !strings.Contains(rest, "://") && s.has("camel")):
		s.add(camelSign(at, scheme))
	case strings.HasSuffix(text, ".ActiveMQInitialContextFactory"):
		s.add(jndiSign(at))
	case strings.HasPrefix(text, "redeliveryPolicy.") && !s.policyIsCamels():
		s.add(Sign{At: at, Unchecked: redeliveryPolicy, Settings: []string{"redeliveryPolicy"}, Reach: EveryFactory})
	case !s.Parsed && isBrokerURL(scheme, rest):
		s.add(Sign{At: at, Unchecked: "the broker URL"})
	case !s.options.Valid() && strings.Contains(text, "=") && !strings.Contains(text, "://") && clientOption.MatchString(text):
		s.options = s.File.Span(w.At.Start, w.At.Start+2)
	}
}

var clientOption = lazy.MustCompile(`(?:^|[?&])(?:jms\.[\w.]+|nested\.[\w.]+|randomize|timeout|priorityBackup|\w*[rR]econnect\w+)=`)

func isBrokerURL(scheme, rest string) bool {
	switch scheme {
	case "failover", "activemq":
		return strings.Contains(rest, "://") && !strings.Contains(rest, "amqp")
	case "tcp", "ssl", "nio":
		return words.Any(rest, ":6161", "?jms.", "&jms.", "wireFormat.")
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
