//go:build !linux

package cli

func offerHugePages() {}
