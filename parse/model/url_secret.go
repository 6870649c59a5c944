package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mqlint/mqlint/parse/redact"
	"github.com/mqlint/mqlint/parse/source"
)

// parseConcealed reads a URL so that no piece of a password becomes its host, its
// port, a member or an option's name, all of which get printed. That would happen
// to one that holds the URL's own punctuation. Such pieces read as asterisks in
// all but the outermost URL's Text. The URL then cannot be edited, as an edit
// could part the pieces from the name that shows what they are.
func parseConcealed(text source.Text, role Role) *URL {
	u, masked := parseURL(text, role, nil, 0), text.Masked()
	if u.limitOfShape(0) != "" {
		return u
	}
	secrets := redact.InURL(masked)
	for i, secret := range secrets {
		secrets[i].Start += u.wholePart(masked, secret)
	}
	if secrets = append(secrets, u.loginsInHosts()...); len(secrets) == 0 {
		return u
	}
	concealed := []byte(text.String())
	for _, secret := range secrets {
		// "$x" may stand for more options, which are never named; a host or a member is.
		named := strings.HasPrefix(text.String()[secret.End:], "@")
		for i := secret.Start; i < secret.End; i++ {
			named = named || masked[i] == ','
			if c := rune(concealed[i]); (named || masked[i] != source.Hole) && (c >= utf8.RuneSelf || unicode.IsLetter(c) || unicode.IsDigit(c)) {
				concealed[i] = '*'
			}
		}
	}
	if string(concealed) != text.String() {
		u = parseURL(text.Frozen(string(concealed)), role, nil, 0)
		u.Text = text.Frozen(text.String())
	}
	return u
}

// loginsInHosts covers u:p@ss@host, where "@ss@" was taken for a token of Maven's.
func (u *URL) loginsInHosts() []redact.Stretch {
	if u.Text.Known() || !strings.Contains(u.String(), "@") {
		return nil
	}
	var logins []redact.Stretch
	done := 0
	for _, endpoint := range u.Endpoints() {
		address := endpoint.Address()
		colon, at := strings.IndexByte(address, ':'), strings.LastIndexByte(address, '@')
		if start := strings.Index(u.String()[done:], address); start >= 0 && 0 <= colon && colon < at && at < len(address)-1 {
			done += start
			logins = append(logins, redact.Stretch{Start: done + colon, End: done + at})
			done += len(address)
		}
	}
	return logins
}

// wholePart returns how much of a secret was read as what it is: as a login, a
// faulty port or an option's value.
func (u *URL) wholePart(masked string, secret redact.Stretch) int {
	written := masked[secret.Start:secret.End]
	if strings.HasPrefix(masked[secret.End:], "@") {
		switch cut := strings.IndexAny(written, "?,()/#"); {
		case cut < 0:
			return len(written)
		// A good port stays one, as the "@" may be a path's.
		case cut <= len("65535") && strings.Trim(written[:cut], "0123456789") == "":
			return cut
		}
		return 0
	}
	if cut := strings.IndexAny(written, "?,)"); cut >= 0 && strings.HasSuffix(masked[:secret.Start], ":") && u.IsList() {
		return cut
	}
	if !strings.HasSuffix(strings.TrimRight(masked[:secret.Start], `"'`), "=") || u.unbalanced || u.Scheme == "" || u.Scheme == "vm" && u.parens {
		return len(written)
	}
	whole := 0
	for _, part := range u.All() {
		for _, o := range part.Options {
			if value := strings.TrimLeft(o.Value.Text.Masked(), `"'`); strings.Contains(value, written) {
				return len(written)
			} else if strings.HasPrefix(written, value) {
				whole = max(whole, len(value))
			}
		}
	}
	return whole
}
