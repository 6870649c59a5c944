package rules

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// optionFault is what is wrong with an option's name or place. Each fault
// belongs to one rule, so one mistake gives one finding.
type optionFault uint8

const (
	noFault          optionFault = iota
	unknownOption                // nothing has a setter for it
	failoverOnMember             // an option of failover: on one of its members
	memberOnFailover             // a member's option after the closing parenthesis
	factoryOnMember              // a jms. option that the factory never sees
	fieldName                    // backOffMultiplier, whose setter has another name
	httpOnly                     // an HTTP setting that this transport does not take
)

func diagnose(u *model.URL, o model.Option) optionFault {
	_, known := u.Definition(o.Name)
	inFailover := u.Parent != nil && u.Parent.Scheme == "failover"
	opaqueMembers := slices.ContainsFunc(u.Members, func(m *model.URL) bool { return m.Accepted() == nil })
	switch {
	case known:
		return noFault
	case u.Role == model.ClientURL && isFactoryOption(o.Name) && !u.FeedsFactory() && u.Parent != nil && u.IsOpenWire(),
		u.Scheme == "failover" && u.Role == model.ClientURL && strings.HasPrefix(o.Name, "nested.jms."):
		return factoryOnMember
	// discovery: hands nested. options to brokers that are found at run time.
	case u.Accepted() == nil, u.Role == model.BridgeURL && u.Parent == nil, u.Scheme == "discovery" && strings.HasPrefix(o.Name, "nested."):
		return noFault
	case u.Role == model.ListenerURL:
		return unknownOption
	case u.Scheme == "failover" && o.Name == "backOffMultiplier":
		return fieldName
	case u.Scheme == "failover" && opaqueMembers && (strings.HasPrefix(o.Name, "nested.") || !anyOpenWire(u)):
		return noFault
	case inFailover && accepts(u.Parent, o.Name):
		return failoverOnMember
	case isHTTP(u) && o.Name == "requestTimeout",
		!u.IsList() && (o.Name == "useCompression" || o.Name == "minSendAsCompressedSize"):
		return httpOnly
	}
	if _, ofMember := u.MemberDefinition(o.Name); ofMember && u.Scheme == "failover" {
		return memberOnFailover
	}
	return unknownOption
}

func accepts(u *model.URL, name string) bool {
	_, ok := u.Definition(name)
	return ok
}

// anyOpenWire is false for the failover: URL of another client, such as Qpid.
func anyOpenWire(list *model.URL) bool {
	return slices.ContainsFunc(list.Endpoints(), func(e *model.URL) bool { return e.IsOpenWire() || e.IsUnknown() })
}

// withFault returns the options of a list's members that have one of the faults.
func withFault(list *model.URL, faults ...optionFault) []model.Option {
	var found []model.Option
	for _, member := range list.Members {
		for _, o := range member.Options {
			if o.Lost == model.NotLost && slices.Contains(faults, diagnose(member, o)) {
				found = append(found, o)
			}
		}
	}
	return found
}

// meant returns the option that an unknown one is most likely a slip for, or "",
// and the class of a fix that writes it.
func meant(u *model.URL, name string) (string, lint.Class) {
	last := name[strings.LastIndexByte(name, '.')+1:]
	prefixed := slices.DeleteFunc([]string{
		strings.TrimPrefix(name, "amp;"), "jms." + name, strings.TrimPrefix(name, "transport."),
		"wireFormat." + name, "transport." + name, "jms.redeliveryPolicy." + last, "jms.prefetchPolicy." + last,
	}, func(candidate string) bool { return !accepts(u, candidate) })
	if len(slices.Compact(prefixed)) == 1 {
		return prefixed[0], lint.Safe
	} else if len(prefixed) > 0 {
		return prefixed[0], lint.Suggested
	}
	names := u.Accepted().Names()
	if u.FeedsFactory() {
		names = slices.Concat(names, catalog.FactoryOptions().Names())
	}
	if u.Parent != nil && u.Parent.Scheme == "failover" {
		names = slices.Concat(names, u.Parent.Accepted().Names()) // misplaced as well as misspelt
	}
	if strings.HasPrefix(name, "nested.") && len(u.Members) > 0 {
		for _, inner := range u.Members[0].Accepted().Names() {
			names = append(slices.Clip(names), "nested."+inner)
		}
	}
	// Trusting every package is never a slip for trusting some.
	if nearest, ok := words.Nearest(name, names); ok && (nearest != "jms.trustAllPackages" || strings.Contains(strings.ToLower(name), "all")) {
		return nearest, respelling(name, nearest, names)
	}
	return "", ""
}

// mentions reports whether the author wrote an option anywhere in a URL, or
// tried to. The rule about that slip then says all there is to say.
func mentions(u *model.URL, name string) bool {
	for _, part := range u.All() {
		for _, o := range part.Options {
			written := o.Name[strings.LastIndexAny(o.Name, ".;")+1:]
			if _, near := words.Nearest(written, []string{name}); near || strings.Contains(o.Value.String(), name+"=") {
				return true
			}
		}
	}
	return false
}

// rename returns the change that gives an option another name, or drops it if the
// URL has that option already.
func rename(u *model.URL, o model.Option, name string) source.Change {
	if _, taken := u.Option(name); taken {
		return u.Remove(o)
	}
	return o.Key.TrimSpace().Replace(name)
}
