package model

// Keys is what properties and YAML files say besides URLs.
type Keys struct{}
