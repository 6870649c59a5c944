package settings

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

var (
	beansProfile = lazy.MustCompile(`<(?:\w+:)?beans\b[^>]*?\sprofile\s*=\s*["']([^"']*)`)
	codeProfile  = lazy.MustCompile(`@(?:[\w.]+\.)?Profile\s*\(((?:"[^"]*"|[^")])*)\)`)
	quoted       = lazy.MustCompile(`"([^"]*)"`)
	profilesKey  = lazy.MustCompile(`^spring\.profiles\.(?:active|include|default|group\.([^\[]+))(?:\[\d+\])?$`)
	profileName  = lazy.MustCompile(`^[\pL\pN][\pL\pN_.+@-]*$`)
)

// ProfilesIn returns the profiles that a file names, whether or not they bear on messaging.
func ProfilesIn(f *scan.File) []string {
	var expressions []string
	switch {
	case f.Kind == scan.XML:
		expressions = captured(beansProfile, f.Text)
	case f.Kind == scan.Code:
		for _, arguments := range captured(codeProfile, f.Text) {
			expressions = append(expressions, captured(quoted, arguments)...)
		}
	case IsBootFile(f.Path):
		expressions = bootProfiles(f)
	}
	var names []string
	for _, expression := range expressions {
		names = append(names, profileToken.FindAllString(strings.ReplaceAll(expression, "&amp;", "&"), 256)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !profileName.MatchString(name) })
}

func bootProfiles(f *scan.File) []string {
	inName, _ := bootName(f.Path)
	expressions := []string{inName}
	propertySources, _ := Read(f) // a file that does not parse is reported by itself
	for _, propertySource := range propertySources {
		expressions = append(expressions, list.Map(propertySource.activation().profiles, source.Text.String)...)
		for _, e := range propertySource.Entries {
			if key := profilesKey.FindStringSubmatch(e.Key); key != nil {
				expressions = append(expressions, key[1], e.Value.String())
			}
		}
	}
	return expressions
}

func captured(pattern *lazy.Regexp, text string) []string {
	return list.Map(pattern.FindAllStringSubmatch(text, -1), func(match []string) string { return match[1] })
}

// MayBeAlternative reports whether a file's path has the word of a profile, as
// db-prod.properties has.
func MayBeAlternative(f *scan.File, profile string) bool {
	return slices.Contains(nameParts.FindAllString(f.Path, -1), profile)
}
