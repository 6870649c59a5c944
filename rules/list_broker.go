package rules

func brokerGroups() []Group { return nil }
