package openwire

import (
	"fmt"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// LargestDatagram is the most that UDP carries over IPv4.
const LargestDatagram = 65507

// EncodeDatagram returns a command as one datagram between mqlint's own client
// and broker. ActiveMQ's udp: transport has another format.
func EncodeDatagram(c wire.Command) ([]byte, error) {
	e := &encoder{state: state{version: Version}}
	if size := e.command(c); size > LargestDatagram {
		e.Fail(fmt.Errorf("a command of %d bytes does not fit in a datagram", size))
	}
	return e.out[4:], e.err
}

// DecodeDatagram reads what EncodeDatagram wrote. The command shares its memory.
func DecodeDatagram(datagram []byte) (wire.Command, error) { return decode(datagram, Version) }
