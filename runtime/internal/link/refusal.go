package link

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

// Refusal returns why ActiveMQ's transport factory would refuse a URL, or nil.
// The members of a list are not looked at: they fail when they are tried.
func Refusal(u *model.URL) error {
	versions, known := catalog.TransportScheme(u.Scheme)
	switch {
	case strings.ContainsFunc(u.Text.Masked(), unicode.IsSpace):
		return errors.New("the URL holds white space")
	case u.Unbalanced():
		return errors.New("the URL's parentheses do not pair up")
	case u.Scheme == "masterslave" && u.Role == model.BridgeURL:
		return nil
	case !known || !versions.Has(u.Release().Firm()):
		return fmt.Errorf("there is no transport %q", u.Scheme)
	case u.IsList():
	case u.Scheme != "vm" && !u.IsOpenWire():
		return fmt.Errorf("the Java client does not speak %s", u.Scheme)
	case u.Scheme != "vm" && !strings.HasPrefix(u.Scheme, "http") && !hasPort(u):
		return fmt.Errorf("%s has no host and port", u.Base())
	}
	for _, o := range optionsGiven(u) {
		if err := optionRefusal(u, o); err != nil {
			return err
		}
	}
	return nil
}

// hasPort is false for a host with "_" too, in which java.net.URI finds neither.
func hasPort(u *model.URL) bool {
	port, ok := model.Written(source.Span{}, u.Port).Int()
	return (!u.Port.Known() || ok && port > 0 && port < 1<<16) && !strings.ContainsAny(u.Host.Masked(), ",;/_")
}

// optionsGiven returns the options that reach a transport or, through it, the factory.
func optionsGiven(u *model.URL) []model.Option {
	// The factory cuts off a last query that holds only its own options, and
	// the transport then reads the one before.
	onlyFactory := u.FeedsFactory() && !u.IsList() && len(u.FactoryOptions()) > 0 &&
		!slices.ContainsFunc(u.Options, func(o model.Option) bool { return o.Lost == model.NotLost && !strings.HasPrefix(o.Name, "jms.") })
	var given []model.Option
	for _, o := range u.Options {
		if o.Lost == model.BeforeLastMark && onlyFactory {
			o.Name = strings.Replace(o.Name, "jms.", "?jms.", 1)
			given = append(given, o)
		} else if o.Lost == model.NotLost && (u.Scheme != "failover" || !strings.HasPrefix(o.Name, "nested.")) {
			given = append(given, o)
		}
	}
	if u.Parent != nil && u.Parent.Scheme == "failover" {
		for _, o := range u.Parent.Options {
			if name, nested := strings.CutPrefix(o.Name, "nested."); nested && o.Lost == model.NotLost {
				o.Name = strings.Replace(name, "jms.", "nested.jms.", 1)
				given = append(given, o)
			}
		}
	}
	return given
}

func optionRefusal(u *model.URL, o model.Option) error {
	accepted := u.Accepted()
	if strings.HasPrefix(o.Name, "jms.") && u.FeedsFactory() {
		accepted = catalog.FactoryOptions()
	}
	// A vm: URL looks at broker.* only when it creates a broker.
	if accepted == nil || !accepted.RefusesUnknown() || u.Scheme == "vm" && strings.HasPrefix(o.Name, "broker.") {
		return nil
	}
	p, ok := u.Definition(o.Name)
	_, whole := o.Value.Int()
	_, number := o.Value.Float()
	switch {
	case !ok || !p.Versions.Has(u.Release().Firm()):
		return fmt.Errorf("%s refuses the option %s", u.Base(), strings.TrimPrefix(o.Name, "?"))
	case !o.Value.Known():
	case o.Bare && p.Kind != catalog.Text, p.Kind == catalog.Int && !whole, p.Kind == catalog.Float && !number:
		return fmt.Errorf("%s refuses the value of %s", u.Base(), o.Name)
	}
	return nil
}

func factoryRefusal(u *model.URL) error {
	for _, o := range u.FactoryOptions() {
		for _, holder := range u.All() {
			if holder.FeedsFactory() {
				if err := optionRefusal(holder, o); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
