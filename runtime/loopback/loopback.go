// Package loopback hands out the addresses on which real brokers are run.
package loopback

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strconv"
)

// Host is the only address that a broker binds or dials.
const Host = "127.0.0.1"

// These ports are below every system's range for outgoing connections, so that
// none is handed out while its broker is stopped.
const lowestPort, portCount = 20000, 12000

// Reserve finds a free loopback address for TCP or UDP. It holds the same
// port of the other protocol until lock is closed, which keeps other stages
// away, in other processes too, and still lets the broker come and go.
func Reserve(udp bool) (address string, lock io.Closer, err error) {
	const tries = 200
	for range tries {
		address = net.JoinHostPort(Host, strconv.Itoa(lowestPort+rand.IntN(portCount)))
		if lock, err = bind(address, !udp); err != nil {
			continue
		}
		var probe io.Closer
		if probe, err = bind(address, udp); err == nil {
			_ = probe.Close() // Nothing was sent on it.
			return address, lock, nil
		}
		_ = lock.Close()
	}
	return "", nil, fmt.Errorf("finding a free loopback port: %w", err)
}

func bind(address string, udp bool) (io.Closer, error) {
	if udp {
		return net.ListenPacket("udp4", address)
	}
	return net.Listen("tcp4", address)
}
