// Package openwire is ActiveMQ's protocol: the fields of each command, their
// loose binary encoding, and a connection's handshake and keep-alive.
package openwire

import "github.com/mqlint/mqlint/runtime/internal/wire"

// The versions of OpenWire that are spoken: ActiveMQ 5.4 and later.
const (
	Version       = 12
	oldestVersion = 6
)

// Coder reads or writes the fields of a structure, which Code names to it in
// OpenWire's order, each by the name of its Java field. So one description of a
// command serves both directions of the binary and of the XML encoding. A writer
// never stores through a pointer. After a failure all calls do nothing.
type Coder interface {
	Reading() bool
	Version() int
	Fail(error)

	Bool(name string, v *bool)
	Byte(name string, v *byte)
	Int(name string, v *int32)
	Long(name string, v *int64)
	// String takes an empty string for null.
	String(name string, v *string)
	// Bytes is a ByteSequence, and nil for null.
	Bytes(name string, v *[]byte)
	Throwable(name string, v **wire.Error)
	// Object is a nested structure. A writer is given its kind; a reader finds
	// it, and is given the kind to assume where the encoding names none. Unless
	// that is Null, both call fields with it.
	Object(name string, kind Kind, fields func(Kind))
	// List is an array, and null when empty. A writer is given its length; a
	// reader finds it. each calls Object once, with no name.
	List(name string, length int, each func(i int))
}

// Kind is the type code of a structure.
type Kind byte

// The kinds, numbered as in CommandTypes. Those of messages and of destinations
// follow on from the first.
const (
	Null                   Kind = 0
	WireFormatInfo         Kind = 1
	BrokerInfo             Kind = 2
	ConnectionInfo         Kind = 3
	SessionInfo            Kind = 4
	ConsumerInfo           Kind = 5
	ProducerInfo           Kind = 6
	TransactionInfo        Kind = 7
	DestinationInfo        Kind = 8
	RemoveSubscriptionInfo Kind = 9
	KeepAliveInfo          Kind = 10
	ShutdownInfo           Kind = 11
	RemoveInfo             Kind = 12
	ConnectionError        Kind = 16
	ConsumerControl        Kind = 17
	ProducerAck            Kind = 19
	MessagePull            Kind = 20
	MessageDispatch        Kind = 21
	MessageAck             Kind = 22
	Message                Kind = 23
	Response               Kind = 30
	ExceptionResponse      Kind = 31
	NetworkBridgeFilter    Kind = 91
	Queue                  Kind = 100
	Topic                  Kind = 101
	TempQueue              Kind = 102
	TempTopic              Kind = 103
	MessageID              Kind = 110
	LocalTransactionID     Kind = 111
	XATransactionID        Kind = 112
	ConnectionID           Kind = 120
	SessionID              Kind = 121
	ConsumerID             Kind = 122
	ProducerID             Kind = 123
	BrokerID               Kind = 124
)

// Classes gives each kind's class in org.apache.activemq.command.
var Classes = map[Kind]string{
	WireFormatInfo: "WireFormatInfo", BrokerInfo: "BrokerInfo", ConnectionInfo: "ConnectionInfo", SessionInfo: "SessionInfo",
	ConsumerInfo: "ConsumerInfo", ProducerInfo: "ProducerInfo", TransactionInfo: "TransactionInfo", DestinationInfo: "DestinationInfo",
	RemoveSubscriptionInfo: "RemoveSubscriptionInfo", KeepAliveInfo: "KeepAliveInfo", ShutdownInfo: "ShutdownInfo",
	RemoveInfo: "RemoveInfo", ConnectionError: "ConnectionError", ConsumerControl: "ConsumerControl", ProducerAck: "ProducerAck",
	MessagePull: "MessagePull", MessageDispatch: "MessageDispatch", MessageAck: "MessageAck",
	Message: "ActiveMQMessage", Message + 1: "ActiveMQBytesMessage", Message + 2: "ActiveMQMapMessage", Message + 3: "ActiveMQObjectMessage",
	Message + 4: "ActiveMQStreamMessage", Message + 5: "ActiveMQTextMessage", Message + 6: "ActiveMQBlobMessage",
	Response: "Response", ExceptionResponse: "ExceptionResponse", NetworkBridgeFilter: "NetworkBridgeFilter",
	Queue: "ActiveMQQueue", Topic: "ActiveMQTopic", TempQueue: "ActiveMQTempQueue", TempTopic: "ActiveMQTempTopic",
	MessageID: "MessageId", LocalTransactionID: "LocalTransactionId", XATransactionID: "XATransactionId",
	ConnectionID: "ConnectionId", SessionID: "SessionId", ConsumerID: "ConsumerId", ProducerID: "ProducerId", BrokerID: "BrokerId",

	// Commands that become a wire.Unsupported.
	14: "ControlCommand", 15: "FlushCommand", 18: "ConnectionControl", 32: "DataResponse", 33: "DataArrayResponse",
	34: "IntegerResponse", 65: "ReplayCommand", 90: "MessageDispatchNotification", 92: "BrokerSubscriptionInfo",
}
