package proof

import (
	"crypto/tls"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/live"
)

// port is one protocol on one of the broker's own listeners.
type port struct {
	live.Port
	listener *model.Listener
}

func (v *visit) probeOn(p port, q migrate.Question, d model.Destination) migrate.Probe {
	return migrate.Probe{Question: q, Broker: v.broker, Listener: p.listener, Protocol: p.Protocol, Destination: d}
}

func isProbed(l *model.Listener) bool {
	return len(l.Speaks()) > 0 && !l.URL.IsUnknown() && l.Transport() != "vm" && l.Transport() != "udp"
}

// unprobed names the listeners that no client of the run can use.
func unprobed(b *model.Broker) []Gap {
	listeners := list.Filter(b.Listeners, func(l *model.Listener) bool { return !isProbed(l) })
	return list.Map(listeners, func(l *model.Listener) Gap {
		return Gap{l.At, "a listener that is for vm: or udp:, or has no known address"}
	})
}

// servedPorts notes which protocols answer on each listener, and returns those.
func (v *visit) servedPorts() (served []port, _ error) {
	seen := map[string]int{}
	for _, l := range list.Filter(v.broker.Listeners, isProbed) {
		written := l.URL.Port.String()
		for _, protocol := range l.Speaks() {
			kind := live.Port{Protocol: protocol, TLS: l.URL.IsTLS(), WebSocket: strings.HasPrefix(l.Transport(), "ws")}
			if strings.HasPrefix(l.Transport(), "http") {
				kind.Scheme = l.Transport()
			}
			moved, answers := v.running.Port(written, seen[written], kind)
			p := port{moved, l}
			if answers {
				var err error
				if answers, err = p.attempt(user{Login: v.running.Observer()}, nil); err != nil {
					return nil, err
				}
			}
			if v.note(v.probeOn(p, migrate.Serves, model.Destination{}), says(map[bool]string{true: "answers", false: "no answer"}[answers])); answers {
				served = append(served, p)
			}
		}
		seen[written]++
	}
	return served, nil
}

// attempt logs in and reports whether the broker allows that and the act, which may be nil.
func (p port) attempt(as user, act func(live.Client) error) (allowed bool, err error) {
	if allowed, err = succeeded(p.Visit(as.Login, act)); err != nil {
		err = fmt.Errorf("%s on %s:%s: %w", p.Protocol, p.listener.URL.Scheme, p.listener.URL.Port, err)
	}
	return allowed, err
}

// logins notes who gets in.
func (v *visit) logins(p port) error {
	candidates := append(slices.Clone(v.users), user{"a stranger", live.Login{Name: "mqlint-stranger", Password: "guess"}})
	if len(v.users) > 1 {
		candidates = append(candidates, user{"a wrong password", live.Login{Name: v.users[1].Name, Password: v.users[1].Password + "x"}})
	}
	admitted, err := whoMay(candidates, func(as user) (bool, error) { return p.attempt(as, nil) })
	v.note(v.probeOn(p, migrate.LogsIn, model.Destination{}), allows(admitted))
	if p.TLS && p.Protocol == p.listener.Speaks()[0] {
		v.note(v.probeOn(p, migrate.Encrypts, model.Destination{}), p.encryption())
	}
	return err
}

func (p port) encryption() answer {
	var versions []string
	var grants []grant
	for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
		if !p.Handshakes(version, true) {
			continue
		}
		if versions = append(versions, tls.VersionName(version)); grants == nil && p.Handshakes(version, false) {
			grants = []grant{{to: "a client without a certificate"}}
		}
	}
	return answer{strings.Join(versions, ", ") + map[bool]string{true: "; a client needs a certificate", false: "; a client needs no certificate"}[grants == nil], grants}
}

// beginSilence connects over STOMP, and returns the step that later looks whether the client is still there.
func (v *visit) beginSilence(ports []port, idle time.Duration) (func() error, error) {
	began, silent := time.Now(), map[port]live.Client{}
	for _, p := range list.Filter(ports, func(p port) bool { return p.Protocol == model.STOMP && idle > 0 }) {
		c, err := p.Connect(v.running.Observer())
		if err != nil {
			return nil, err
		}
		silent[p] = c
	}
	return func() error {
		for p, c := range silent {
			time.Sleep(idle - time.Since(began))
			_, err := c.Subscribe(p.NameOf(scratch(v.broker, "idle")))
			stays, err := succeeded(err)
			c.Close()
			if err != nil {
				return err
			}
			v.note(v.probeOn(p, migrate.Idles, model.Destination{}), says(map[bool]string{true: "stays connected", false: "is cut off"}[stays]))
		}
		return nil
	}, nil
}
