//go:build unix && !linux && !darwin

package disk

import "os"

// mqlint is not released for these systems, and knows neither their ACLs nor their flags.

func copyNativeACL(*os.File, string) error { return nil }

func pinned(string) string { return "" }
