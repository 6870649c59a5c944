package catalog

// bridge follows each DiscoveryAgentFactory and DiscoveryNetworkConnector.setUri.
// Neither checks for leftovers.
func (b optionBuilder) bridge(scheme string) bool {
	switch scheme {
	case "static", "simple":
		b.settersOf(".transport.discovery.simple.SimpleDiscoveryAgent")
	case "masterslave":
		b.settersOf(".transport.discovery.masterslave.MasterSlaveDiscoveryAgent")
	case "multicast":
		b.settersOf(".transport.discovery.multicast.MulticastDiscoveryAgent")
	default:
		return false
	}
	b.discovered()
	return true
}

// discovered adds the prefix whose options are appended to each URI that an
// agent finds (DiscoveryListener.DISCOVERED_OPTION_PREFIX).
func (b optionBuilder) discovered() {
	b.in("5.5-").under("discovered.").anyName()
}
