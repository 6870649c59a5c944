package rules

func securityGroups() []Group { return nil }
