package redact

import "strings"

// code reads Java. Its names and numbers are shown. A literal is a value, named
// by the setter, variable or attribute that it is given to, and a comment is hidden.
func (s *scanner) code() {
	if strings.Count(s.text[:s.pos], `"""`)%2 == 1 || !s.startsLine() {
		s.unnamed()
	}
	if comment, _, found := strings.Cut(s.rest(), "*/"); found && !strings.Contains(comment, "/*") {
		s.hideUpTo("*/", false)
	}
	// A literal names what follows it, as in put("password", x).
	var name, previous string
	for s.pos < s.end {
		switch word := run(s.rest(), func(c byte) bool { return inWord(c) || c == '_' }); {
		case s.skip("//"):
			s.skipDirective()
			s.hideLines(s.endOfLine(), false)
		case s.skip("/*"):
			s.hideUpTo("*/", false)
		case s.skip(`"`, "'"):
			previous = s.literal(name, previous)
		case word != "":
			s.pos += len(word)
			if after := strings.TrimLeft(s.rest(), " "); prefixOf(after, "(", "=") != "" {
				name, previous = settingOf(word), ""
			} else if NamesPassword(word) {
				previous = word
			}
		case s.skip(";", ")", ","):
			name = ""
		default:
			s.pos++
		}
	}
}

// settingOf returns the setting that a setter or variable stands for. Other
// methods and constructors take arguments of any meaning.
func settingOf(word string) string {
	if strings.HasSuffix(word, "Factory") || strings.HasSuffix(word, "Connection") {
		return ""
	}
	if rest := strings.TrimPrefix(word, "set"); rest != "" && isUpper(rest[0]) {
		return rest
	}
	return word
}

// literal reads up to the closing quote. It returns what names a password for
// the literals that follow, if anything does.
func (s *scanner) literal(name, previous string) string {
	quote, end := s.text[s.pos-1], s.pos
	for ; end < s.end && s.text[end] != quote; end++ {
		if s.text[end] == '\\' && end+1 < s.end {
			end++
		}
	}
	text, hidden := s.text[s.pos:end], len(s.hidden)
	if NamesPassword(previous) && !s.startsAddress(min(s.pos, s.end-1)) {
		name = previous
	}
	isKey := strings.Contains(text, ".") && nameAt(text) == text && familiar(text) && !NamesPassword(name)
	s.enclosed(name, harmless(name) || isKey || strings.HasPrefix(text, "${") && !NamesPassword(name), end)
	s.skip(string(quote))
	// A literal that ends in a login or an option goes on in the next.
	key := strings.TrimSuffix(text, "=")
	key = key[strings.LastIndexAny(key, "?&;")+1:]
	switch {
	case strings.HasSuffix(text, "=") && !harmless(key), NamesPassword(key) && nameAt(key) == key,
		strings.HasSuffix(text, ":") && strings.Contains(s.rest(), "@"),
		len(s.hidden) > hidden && s.hidden[len(s.hidden)-1].Password && s.hidden[len(s.hidden)-1].End == end:
		return "password"
	}
	return ""
}
