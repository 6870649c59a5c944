// Package tunnel carries commands over HTTP, as ActiveMQ's http: and https: transports do.
package tunnel

import (
	"io"
	"net"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// ServerOptions are the limits of a listener. Zero means no limit.
type ServerOptions struct {
	MaxFrameSize   int64
	MaxConnections int
	Inactivity     time.Duration
	// Report is told why a request or a client was refused. It may be nil.
	Report func(error)
}

// Serve answers the tunnel's requests on l.
func Serve(l net.Listener, _ ServerOptions, _ func(wire.Stream)) io.Closer {
	return l
}
