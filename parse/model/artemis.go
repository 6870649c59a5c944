package model

// ArtemisBroker is the <core> of an Artemis broker.xml. The settings of its
// objects are named like their elements, and have no defaults.
type ArtemisBroker struct {
	*Object
	Wildcards ArtemisWildcards
	// AddressSettings have the property "match", and so do SecuritySettings,
	// whose other properties are permissions with their roles.
	AddressSettings, SecuritySettings ArtemisSection
	Clusters, Bridges                 ArtemisSection
	// Bound are the addresses that have a queue or a divert, by the property "address".
	Bound                 ArtemisSection
	Acceptors, Connectors []*CoreURL
	// Replication is the primary or backup of a replicating pair, or nil.
	Replication *Object
}

// ArtemisSection is a list in broker.xml.
type ArtemisSection struct {
	Members []*Object
	// Open is set when there may be members that were not seen.
	Open bool
}

// ArtemisWildcards is the syntax of matches. It is zero when it is unknown.
type ArtemisWildcards struct {
	Delimiter, AnyWords, SingleWord string
}
