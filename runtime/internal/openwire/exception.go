package openwire

import (
	"strings"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// ExceptionClasses gives the Java class of each kind of error. ActiveMQ 6 reads
// javax.jms as jakarta.jms in the binary encoding.
var ExceptionClasses = map[wire.ErrorKind]string{
	wire.General:            "javax.jms.JMSException",
	wire.InvalidDestination: "javax.jms.InvalidDestinationException",
	wire.InvalidSelector:    "javax.jms.InvalidSelectorException",
	wire.InvalidClientID:    "javax.jms.InvalidClientIDException",
	wire.ResourceAllocation: "javax.jms.ResourceAllocationException",
	wire.Security:           "java.lang.SecurityException",
	wire.MissingTemporary:   "org.apache.activemq.DestinationDoesNotExistException",
}

// ErrorOf returns the error that a Java exception stands for.
func ErrorOf(class, message string) *wire.Error {
	class = strings.Replace(class, "jakarta.jms.", "javax.jms.", 1)
	for kind, known := range ExceptionClasses {
		if known == class {
			return &wire.Error{Kind: kind, Message: message}
		}
	}
	if message == "" {
		message = class
	}
	return &wire.Error{Message: message}
}
