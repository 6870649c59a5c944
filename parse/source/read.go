package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
)

// MaxFileSize bounds what is read of one file.
const MaxFileSize = 32 << 20

// ErrNotRegular is for a folder, a device or a FIFO, which would block.
var ErrNotRegular = errors.New("not a regular file")

// ReadFile reads a regular file of at most limit bytes, which is whole MiB. Its
// errors do not name the path.
func ReadFile(path string, limit int64) ([]byte, error) { return ReadInto(nil, path, limit) }

// ReadInto is like ReadFile, and uses buffer if that is large enough.
func ReadInto(buffer []byte, path string, limit int64) ([]byte, error) {
	f, size, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	if size > limit {
		return nil, tooLarge(limit)
	}
	buffer = slices.Grow(buffer[:0], int(size))[:size]
	n, err := io.ReadFull(f, buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // it has shrunk since it was opened
	}
	return buffer[:n], Cause(err)
}

// ReadAll reads a stream up to the limit on a file's size.
func ReadAll(r io.Reader) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if len(raw) > MaxFileSize {
		return nil, tooLarge(MaxFileSize)
	}
	return raw, err
}

func tooLarge(limit int64) error { return fmt.Errorf("larger than the limit of %d MiB", limit>>20) }

// Cause drops an error's operation and path, which the caller words better.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// PastLimit returns the error for input that may be valid, but is too much.
func PastLimit(at Span, format string, args ...any) *SyntaxError {
	return &SyntaxError{At: at, Cause: fmt.Sprintf(format, args...), Limit: true}
}
