package urlcheck

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// OptionFault is what is wrong with an option's name or place. Each fault
// belongs to one rule, so one mistake gives one finding.
type OptionFault uint8

// The faults of an option.
const (
	NoFault          OptionFault = iota
	UnknownOption                // nothing has a setter for it
	FailoverOnMember             // an option of failover: on one of its members
	MemberOnFailover             // a member's option after the closing parenthesis
	FactoryOnMember              // a jms. option that the factory never sees
	FieldName                    // backOffMultiplier, whose setter has another name
	HTTPOnly                     // an HTTP setting that this transport does not take
)

// Diagnose says what is wrong with an option where it stands.
func Diagnose(u *model.URL, o model.Option) OptionFault {
	_, known := u.Definition(o.Name)
	inFailover := u.Parent != nil && u.Parent.Scheme == "failover"
	opaqueMembers := slices.ContainsFunc(u.Members, func(m *model.URL) bool { return m.Accepted() == nil })
	switch {
	case known:
		return NoFault
	case u.Role == model.ClientURL && IsFactoryOption(o.Name) && !u.FeedsFactory() && u.Parent != nil && u.IsOpenWire(),
		u.Scheme == "failover" && u.Role == model.ClientURL && strings.HasPrefix(o.Name, "nested.jms."):
		return FactoryOnMember
	// discovery: hands nested. options to brokers that are found at run time.
	case u.Accepted() == nil, u.Role == model.BridgeURL && u.Parent == nil, u.Scheme == "discovery" && strings.HasPrefix(o.Name, "nested."):
		return NoFault
	case u.Role == model.ListenerURL:
		return UnknownOption
	case u.Scheme == "failover" && o.Name == "backOffMultiplier":
		return FieldName
	case u.Scheme == "failover" && opaqueMembers && (strings.HasPrefix(o.Name, "nested.") || !AnyOpenWire(u)):
		return NoFault
	case inFailover && Accepts(u.Parent, o.Name):
		return FailoverOnMember
	case IsHTTP(u) && o.Name == "requestTimeout",
		!u.IsList() && (o.Name == "useCompression" || o.Name == "minSendAsCompressedSize"):
		return HTTPOnly
	}
	if _, ofMember := u.MemberDefinition(o.Name); ofMember && u.Scheme == "failover" {
		return MemberOnFailover
	}
	return UnknownOption
}

// Accepts reports whether a URL has a setter for an option.
func Accepts(u *model.URL, name string) bool {
	_, ok := u.Definition(name)
	return ok
}

// AnyOpenWire is false for the failover: URL of another client, such as Qpid.
func AnyOpenWire(list *model.URL) bool {
	return slices.ContainsFunc(list.Endpoints(), func(e *model.URL) bool { return e.IsOpenWire() || e.IsUnknown() })
}

// Mentions reports whether the author wrote an option anywhere in a URL, or
// tried to. The rule about that slip then says all there is to say.
func Mentions(u *model.URL, name string) bool {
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

// Rename returns the change that gives an option another name, or drops it if the
// URL has that option already.
func Rename(u *model.URL, o model.Option, name string) source.Change {
	if _, taken := u.Option(name); taken {
		return u.Remove(o)
	}
	return o.Key.TrimSpace().Replace(name)
}
