package lint

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// fingerprintNoise is what reformatting changes: white space, quotes, escapes
// and a namespace prefix. A URL's options are left out too, as other fixes change
// them, and a password, so that none can be guessed from a fingerprint.
var fingerprintNoise = lazy.MustCompile(`(?i)\?[^,()]*|(?:passw(?:or)?d|secret)\w*\\?=[^&,)"']*|[\s"'\\]+|amp;|^\w+:([A-Za-z]+$)`)

// Fingerprint tells a finding from the others of its rule in its file. It
// survives moved lines, reformatting, and new wording of the message. Findings
// on equal text share one.
//
// Baselines store it: changing what it hashes needs a new baseline version.
func (f Finding) Fingerprint() string {
	text := fingerprintNoise.ReplaceAllString(strings.TrimSpace(f.At.Text()), "$1")
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(f.Rule.ID+"\x00"+f.Subject+"\x00"+text)))
}
