package tunnel

import (
	"crypto/tls"
	"errors"
	"net/netip"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// ClientOptions are the options of an http: or https: URL.
type ClientOptions struct {
	TLS               *tls.Config
	Compress          bool
	MinCompressedSize int64
	Timeout           time.Duration
}

// Dial opens a session with the tunnel at address.
func Dial(_ netip.AddrPort, _ ClientOptions) (wire.Stream, error) {
	return nil, errors.ErrUnsupported
}
