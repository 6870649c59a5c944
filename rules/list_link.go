package rules

func linkGroups() []Group { return nil }
