package realtest

import (
	"slices"
	"strconv"
	"time"
)

const (
	// patience is the longest wait for what should come, quiet the wait for what should not.
	patience = 10 * time.Second
	quiet    = 500 * time.Millisecond
)

type user struct{ name, password string }

// client is one OpenWire connection with one session and at most one consumer.
type client string

type message struct {
	body          string
	nonPersistent bool
	timeToLive    time.Duration
}

func connect(url string, as user, transacted bool) (client, error) {
	id, err := classicJVM.Call("connect", url, as.name, as.password, strconv.FormatBool(transacted))
	if err != nil {
		return "", err
	}
	return client(id[0]), nil
}

func (c client) do(verb string, args ...string) error {
	_, err := classicJVM.Call(verb, slices.Concat([]string{string(c)}, args)...)
	return err
}

func (c client) send(to string, m message) error {
	return c.do("send", to, m.body, strconv.FormatBool(!m.nonPersistent), milliseconds(m.timeToLive))
}

func (c client) subscribe(to string) error { return c.subscribeWhere(to, "") }

func (c client) subscribeWhere(to, selector string) error { return c.do("subscribe", to, selector) }

// receive returns up to most bodies, and waits so long for each.
func (c client) receive(most int, wait time.Duration) ([]string, error) {
	return classicJVM.Call("receive", string(c), strconv.Itoa(most), milliseconds(wait))
}

// close cannot fail in a way that matters: the broker may have gone first.
func (c client) close() { _ = c.do("close") }

func milliseconds(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
