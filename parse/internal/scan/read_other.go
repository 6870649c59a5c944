//go:build !unix

package scan

import (
	"io"
	"os"
)

func open(abs string) (_ io.ReadCloser, size int64, err error) {
	info, err := os.Stat(abs)
	if err != nil {
		return nil, 0, cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errNotRegular
	}
	f, err := os.Open(abs)
	return f, info.Size(), cause(err)
}
