package settings

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// Relaxed returns a form in which all of Boot's spellings of a key are equal, and some
// that Boot tells apart: broker-url, brokerUrl, broker.url and BROKER_URL.
func Relaxed(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}

// uniform fills an empty buffer with the form in which ConfigurationPropertyName compares names: only the
// letters and digits of each element count, in either case, unless it is in brackets.
func uniform(form []byte, name string, separator byte) []byte {
	indexed := false
	for _, c := range []byte(name) {
		switch {
		case c == '[' && !indexed, c == ']' && indexed, c == separator && !indexed:
			if indexed = c == '['; len(form) > 0 && form[len(form)-1] != '.' {
				form = append(form, '.')
			}
		case indexed, 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			form = append(form, c)
		case 'A' <= c && c <= 'Z':
			form = append(form, c+'a'-'A')
		}
	}
	return bytes.TrimSuffix(form, []byte("."))
}

// canonicalName matches the names that Boot looks up under all their spellings.
var canonicalName = lazy.MustCompile(`^[a-z0-9][a-z0-9-]*(?:\.[a-z0-9][a-z0-9-]*|\[[^\]]+\])*$`)

// written finds a key as Spring's own property sources do.
func (s *PropertySource) written(key string) (Entry, bool) {
	if s.variables {
		return s.first(variableNames(key)...)
	}
	return s.first(key)
}

// variableNames follows SystemEnvironmentPropertySource.resolvePropertyName.
func variableNames(key string) (names []string) {
	for _, name := range []string{key, strings.ToUpper(key)} {
		noDots := strings.ReplaceAll(name, ".", "_")
		names = append(names, name, noDots, strings.ReplaceAll(name, "-", "_"), strings.ReplaceAll(noDots, "-", "_"))
	}
	return names
}

func (s *PropertySource) first(keys ...string) (Entry, bool) {
	for _, key := range keys {
		if i, ok := s.byKey[key]; ok {
			return s.Entries[i], true
		}
	}
	return Entry{}, false
}

var asVariable = strings.NewReplacer(".", "_", "[", "_", "]", "")

// boundVariables returns the names that SystemEnvironmentPropertyMapper tries for a canonical key.
// Every deployment is asked for every key of Boot's, so they are worked out once.
var boundVariables = lazy.Each(func(key string) []string {
	name := strings.ToUpper(asVariable.Replace(key))
	joined, split := strings.ReplaceAll(name, "-", ""), strings.ReplaceAll(name, "-", "_")
	return []string{joined, split, strings.ToLower(joined), strings.ToLower(split)}
})

// bind finds a canonical key as SpringIterableConfigurationPropertySource does.
func (s *PropertySource) bind(key string) (Entry, bool) {
	if len(s.Entries) == 0 {
		return Entry{}, false
	}
	if s.variables {
		if e, ok := s.first(boundVariables(key)...); ok {
			return e, true
		}
	}
	if e, ok := s.first(key); ok {
		return e, true
	}
	buffer := make([]byte, 0, 128) // on the stack, as every source is asked for every key of Boot's
	if s.byName == nil {
		s.byName = make(map[string]int, len(s.Entries))
		for _, e := range slices.Backward(s.Entries) {
			if s.byName[string(uniform(buffer, e.Key, '.'))] = s.byKey[e.Key]; s.variables {
				s.byName[string(uniform(buffer, e.Key, '_'))] = s.byKey[e.Key]
			}
		}
	}
	if i, ok := s.byName[string(uniform(buffer, key, '.'))]; ok {
		return s.Entries[i], true
	}
	return Entry{}, false
}

// NameOf returns an entry's key, and for one of Boot's messaging variables the key that it stands for.
func (s *PropertySource) NameOf(e Entry) string {
	if s.variables {
		return dotted(e.Key)
	}
	return e.Key
}
