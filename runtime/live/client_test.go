package live

import (
	"bufio"
	"io"
	"net"
	"sync/atomic"
	"testing"

	"github.com/mqlint/mqlint/parse/model"
)

// scriptedBroker answers the frames of its nth STOMP connection with the nth script, and then hangs up.
func scriptedBroker(t *testing.T, scripts [][]string) (Port, *atomic.Int32) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	var connections atomic.Int32
	go func() {
		for _, script := range append(scripts, nil) {
			c, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Add(1)
			frames := bufio.NewReader(c)
			for _, answer := range script {
				_, _ = frames.ReadString(0)
				_, _ = io.WriteString(c, answer+"\n\n\x00")
			}
			_ = c.Close()
		}
	}()
	return Port{Protocol: model.STOMP, address: listener.Addr().String()}, &connections
}

func TestADroppedConnectionIsARefusalOnlyTheSecondTime(t *testing.T) {
	accepts := []string{"CONNECTED", "RECEIPT", "RECEIPT"}
	for name, c := range map[string]struct {
		scripts [][]string
		refused bool
	}{
		"accepted":         {[][]string{accepts}, false},
		"dropped at login": {[][]string{nil, accepts}, false},
		"dropped at send":  {[][]string{{"CONNECTED"}, accepts}, false},
		"dropped twice":    {[][]string{{"CONNECTED"}, {"CONNECTED"}}, true},
		"told no":          {[][]string{{"CONNECTED", "ERROR"}}, true},
	} {
		port, connections := scriptedBroker(t, c.scripts)
		err := port.Visit(Login{}, func(c Client) error { return c.Send("/queue/orders", "one") })
		if IsRefusal(err) != c.refused || !c.refused && err != nil || int(connections.Load()) != len(c.scripts) {
			t.Errorf("%s: got %v after %d connections", name, err, connections.Load())
		}
	}
}
