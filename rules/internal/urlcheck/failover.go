package urlcheck

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
)

// HasOptionSlip reports whether some option of a URL is misspelt or misplaced.
func HasOptionSlip(root *model.URL) bool {
	return slices.ContainsFunc(root.All(), func(u *model.URL) bool {
		return slices.ContainsFunc(u.Options, func(o model.Option) bool { return o.Lost != model.NotLost || Diagnose(u, o) != NoFault })
	})
}

// AttemptsChanged is the release in which maxReconnectAttempts=0 got its meaning.
var AttemptsChanged = catalog.Version{Major: 5, Minor: 6}

// SinceAttemptsChanged is for a fault that exists from 5.6, where the meaning of
// maxReconnectAttempts changed. It returns the severity, 0 on an older release,
// and the words that open the message.
func SinceAttemptsChanged(release model.Release) (lint.Severity, string) {
	switch {
	case release.Firm().Before(5, 6, 0):
		return 0, ""
	case !release.Known() || release.Before(5, 6, 0):
		return lint.Info, "from ActiveMQ 5.6 on, "
	}
	return lint.Warning, ""
}
