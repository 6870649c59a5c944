package model

// ClassSystemProperties is the class of the Bean that stands for the system
// properties which one file sets. Only those named below are looked for.
const ClassSystemProperties = "java.lang.System"

// The system properties that change what ActiveMQ allows.
const (
	TrustedPackagesProperty = "org.apache.activemq.SERIALIZABLE_PACKAGES"
	VMSchemesProperty       = "org.apache.activemq.transport.VM_TRANSPORT_FACTORY_SCHEMES_ENABLED"
	ConsoleHostProperty     = "jetty.host"
)
