// Package files holds the rules on files and comments.
package files

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	xmlSyntax, fileSyntax, templateUnread, notRead, ignoreInvalid, ignoreUnused,
}
