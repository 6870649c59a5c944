//go:build !unix

package source

import (
	"io"
	"os"
)

func open(abs string) (_ io.ReadCloser, size int64, err error) {
	info, err := os.Stat(abs)
	if err != nil {
		return nil, 0, Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, ErrNotRegular
	}
	f, err := os.Open(abs)
	return f, info.Size(), Cause(err)
}
