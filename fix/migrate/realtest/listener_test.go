package realtest

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"
)

// greeting is how a client of one protocol begins, and a part of the answer
// that only a server of that protocol gives, whether or not it lets it in.
type greeting struct {
	say     string
	answers []string
}

var greetings = map[string]greeting{
	"stomp": {"CONNECT\naccept-version:1.2\nhost:localhost\n\n\x00", []string{"CONNECTED\n", "ERROR\n"}},
	"amqp":  {"AMQP\x03\x01\x00\x00", []string{"AMQP"}},
	"mqtt":  {"\x10\x0d\x00\x04MQTT\x04\x02\x00\x3c\x00\x01c", []string{"\x20\x02"}},
	"ws": {"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n" +
		"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: v12.stomp\r\n\r\n", []string{"HTTP/1.1 101"}},
}

func (l listener) protocol() string {
	switch name, _, _ := strings.Cut(l.scheme, "+"); name {
	case "tcp", "nio", "ssl", "auto", "http", "https":
		return "openwire"
	case "wss":
		return "ws"
	default:
		return name
	}
}

func (l listener) secure() bool {
	return strings.Contains(l.scheme, "ssl") || l.scheme == "wss" || l.scheme == "https"
}

// url is where an OpenWire client finds the listener.
func (l listener) url(s *site) string {
	scheme := "tcp"
	if strings.HasPrefix(l.scheme, "http") {
		scheme = l.scheme
	} else if l.secure() {
		scheme = "ssl"
	}
	return scheme + "://" + s.listener(l.port)
}

// greet reports whether the listener speaks its protocol, which is not OpenWire.
func (l listener) greet(s *site) error {
	g, known := greetings[l.protocol()]
	if !known {
		return errors.New("the test does not speak this protocol")
	}
	connection, err := net.DialTimeout("tcp", s.listener(l.port), patience)
	if err != nil {
		return err
	}
	defer connection.Close() //nolint:errcheck // The answer has been read.
	if l.secure() {
		// The certificate is the test's own.
		connection = tls.Client(connection, &tls.Config{InsecureSkipVerify: true})
	}
	if err := connection.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := io.WriteString(connection, g.say); err != nil {
		return err
	}
	var heard []byte
	for buffer := make([]byte, 256); err == nil; {
		var n int
		n, err = connection.Read(buffer)
		heard = append(heard, buffer[:n]...)
		for _, answer := range g.answers {
			if strings.HasPrefix(string(heard), answer) {
				return nil
			}
		}
	}
	return fmt.Errorf("answered %.40q: %w", heard, err)
}
