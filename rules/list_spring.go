package rules

func springGroups() []Group { return nil }
