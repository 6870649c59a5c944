package wire

// Stream is one end of a real connection, past its handshake. One goroutine may
// read while another writes, and any may close.
type Stream interface {
	// Read returns the next command. It fails when the peer has been silent for
	// longer than the two sides agreed.
	Read() (Command, error)
	// Write sends commands in order, and does not change them.
	Write(...Command) error
	// Close also ends a Read or a Write that is under way.
	Close() error
}
