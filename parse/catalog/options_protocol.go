package catalog

// wireFormat names the classes that take options for one protocol.
type wireFormat struct {
	name    string // as in wireFormat=NAME and in the wireFormat.NAME. prefix of auto
	factory string
	filter  string // wraps the socket transport
	monitor string
}

var (
	openWire = wireFormat{"default", ".openwire.OpenWireFormatFactory", ".transport.WireFormatNegotiator", ".transport.InactivityMonitor"}
	stomp    = wireFormat{"stomp", ".transport.stomp.StompWireFormatFactory", ".transport.stomp.StompTransportFilter", ".transport.stomp.StompInactivityMonitor"}
	amqp     = wireFormat{"amqp", ".transport.amqp.AmqpWireFormatFactory", ".transport.amqp.AmqpTransportFilter", ".transport.amqp.AmqpInactivityMonitor"}
	mqtt     = wireFormat{"mqtt", ".transport.mqtt.MQTTWireFormatFactory", ".transport.mqtt.MQTTTransportFilter", ".transport.mqtt.MQTTInactivityMonitor"}
	xstream  = wireFormat{name: "xstream", factory: ".transport.xstream.XStreamWireFormatFactory"}
)

// TransportFactory.createWireFormatFactory.
func (b optionBuilder) wireFormat(format wireFormat) {
	b.literal("wireFormat", Text, format.name)
	b.under("wireFormat.").settersOf(format.factory)
}

// filters adds the layers that compositeConfigure of TcpTransportFactory and
// its subclasses puts around a socket.
func (b optionBuilder) filters(format wireFormat) {
	b.settersOf(format.filter)
	b.in("5.3-").literal("useInactivityMonitor", Bool, "true")
	b.in("5.3-").settersOf(format.monitor)
	b.in("5.3-").writeTimeout()
}

// TransportFactory.compositeConfigure.
func (b optionBuilder) writeTimeout() {
	b.literal("soWriteTimeout", Int, "")
	b.beside("soWriteTimeout").settersOf(".transport.WriteTimeoutFilter")
}
