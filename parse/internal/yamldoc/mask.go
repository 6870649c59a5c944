package yamldoc

import (
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// mavenToken matches a resource filtering token where it could start a scalar.
var mavenToken = lazy.MustCompile(`(^|[\s\[{,])@([\w.-]+@)`)

// maskedText is a file in which the "@" that starts a Maven token, and cannot
// start a YAML scalar, is another character. Lines and columns stay the same.
type maskedText struct {
	text string
	mask string // empty when nothing is masked
}

func maskMavenTokens(text string) maskedText {
	if !strings.Contains(text, "@") {
		return maskedText{text: text}
	}
	// Noncharacters are set aside by Unicode for internal use such as this.
	for mask := '\ufdd0'; mask <= '\ufdef'; mask++ {
		if !strings.ContainsRune(text, mask) {
			return maskedText{mavenToken.ReplaceAllString(text, "${1}"+string(mask)+"${2}"), string(mask)}
		}
	}
	return maskedText{text: text}
}

func (m maskedText) restore(value string) string {
	if m.mask == "" {
		return value
	}
	return strings.ReplaceAll(value, m.mask, "@")
}
