// Package tunnel carries commands over HTTP, as ActiveMQ's http: and https:
// transports do. HEAD opens a session, which the clientID header names; OPTIONS
// asks about gzip; a POST carries one command to the broker, and a GET waits for
// one from it. Commands are XML as XStream writes it.
package tunnel

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/openwire"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	sessionHeader = "clientID"
	// gzipOffer, in the answer to OPTIONS, is spelt as HttpTunnelServlet spells it.
	gzipOffer = "Accepts-Encoding"
	// gzipType is the Content-Type of a compressed POST.
	gzipType = "application/x-gzip"
	// closeHeader is mqlint's own. It marks a ShutdownInfo that stands for the end
	// of a socket, and that nobody wrote to the stream.
	closeHeader = "Mqlint-Close"

	// keepAliveTime is a third of the silence that HttpInactivityMonitor allows.
	keepAliveTime = 10 * time.Second
	// largestInflated bounds what a small body may become when no limit is set.
	largestInflated = 256 << 20
)

type sizeError struct{ limit int64 }

func (e sizeError) Error() string {
	return fmt.Sprintf("a command is over the limit of %d bytes (maxFrameSize)", e.limit)
}

// readBody takes memory as the bytes arrive. The limit, zero for none, also holds
// after inflating.
func readBody(r io.Reader, announced int64, compressed bool, limit int64) ([]byte, error) {
	inflatedLimit := min(limit, openwire.LargestFrame)
	if limit = inflatedLimit; limit <= 0 {
		limit, inflatedLimit = openwire.LargestFrame, largestInflated
	}
	if announced > limit {
		return nil, sizeError{limit}
	}
	body, err := readAtMost(r, limit)
	if err != nil || !compressed {
		return body, err
	}
	inflater, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the body is not in gzip's format, as its header says")
	}
	return readAtMost(inflater, inflatedLimit)
}

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, limit+1))
	switch {
	case int64(len(body)) > limit:
		return nil, sizeError{limit}
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errTruncated
	}
	return body, err
}

var deflaters = sync.Pool{New: func() any {
	// The level is a valid one.
	deflater, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return deflater
}}

func compress(body []byte) []byte {
	var packed bytes.Buffer
	deflater := deflaters.Get().(*gzip.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(&packed)
	// A buffer does not fail.
	_, _ = deflater.Write(body)
	_ = deflater.Close()
	return packed.Bytes()
}

// The answer to a GET, unlike the body of a POST, starts with its size.
const prefixSize = 4

func encodeAnswer(command wire.Command) ([]byte, error) {
	answer, err := appendXML(make([]byte, prefixSize, 512), command)
	if err == nil {
		binary.BigEndian.PutUint32(answer, uint32(len(answer)-prefixSize))
	}
	return answer, err
}

func decodeAnswer(answer []byte) (wire.Command, error) {
	switch {
	case len(answer) == 0:
		// So ActiveMQ says that the session is over.
		return nil, io.EOF
	case len(answer) < prefixSize || int64(binary.BigEndian.Uint32(answer)) != int64(len(answer)-prefixSize):
		return nil, errors.New("the answer does not have the size that it starts with")
	}
	return decode(answer[prefixSize:])
}
