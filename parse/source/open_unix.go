//go:build unix

package source

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

// descriptor is an open file. os.Open would spend as many system calls again on
// finding out that it cannot be polled.
type descriptor int

// open does not wait for the writer of a FIFO.
func open(abs string) (_ io.ReadCloser, size int64, err error) {
	fd, err := retried(func() (int, error) {
		return unix.Open(abs, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, 0, err
	}
	var info unix.Stat_t
	if err = unix.Fstat(fd, &info); err == nil && info.Mode&unix.S_IFMT != unix.S_IFREG {
		err = ErrNotRegular
	}
	if err != nil {
		_ = unix.Close(fd) // nothing was read
		return nil, 0, err
	}
	return descriptor(fd), info.Size, nil
}

func (d descriptor) Read(p []byte) (int, error) {
	n, err := retried(func() (int, error) { return unix.Read(int(d), p) })
	if n == 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Close() error { return unix.Close(int(d)) }

func retried(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
