package live

import (
	"bufio"
	"io"
	"net"
	"strings"
	"time"

	"github.com/mqlint/mqlint/parse/list"
)

// stompClient speaks STOMP 1.2, without heart-beats.
type stompClient struct {
	connection net.Conn
	inbox[stompFrame, stompFrame]
	// unsettled is the ack id of the last message.
	unsettled string
}

type stompFrame struct{ command, ack, body string }

var stompEscapes = strings.NewReplacer(`\`, `\\`, ":", `\c`, "\n", `\n`, "\r", `\r`)

func connectSTOMP(connection net.Conn, as Login) (Client, error) {
	c := &stompClient{connection: connection, inbox: newInbox[stompFrame, stompFrame]()}
	go c.read()
	headers := "accept-version:1.2\nhost:localhost\n"
	if as.Name != "" {
		// CONNECT alone has no escapes.
		headers += "login:" + as.Name + "\npasscode:" + as.Password + "\n"
	}
	return c, c.request("CONNECT", headers, "")
}

func (c *stompClient) read() {
	defer c.close()
	for frames := bufio.NewReader(c.connection); ; {
		text, err := frames.ReadString(0)
		if err != nil {
			return
		}
		head, body, _ := strings.Cut(strings.TrimLeft(strings.TrimSuffix(text, "\x00"), "\r\n"), "\n\n")
		f := stompFrame{body: body}
		f.command, _, _ = strings.Cut(head, "\n")
		_, f.ack, _ = strings.Cut(head, "\nack:")
		f.ack, _, _ = strings.Cut(f.ack, "\n")
		if f.command == "MESSAGE" {
			c.messages <- f
		} else {
			c.answers <- f
		}
	}
}

func (c *stompClient) request(command, headers, body string) error {
	if command != "CONNECT" {
		headers += "receipt:1\n"
	}
	if _, err := io.WriteString(c.connection, command+"\n"+headers+"\n"+body+"\x00"); err != nil {
		return refusal(err)
	}
	answer, err := c.answer()
	if answer.command == "ERROR" {
		return Refusal{Cause: "ERROR " + answer.body}
	}
	return err
}

func (c *stompClient) Send(to, body string) error {
	return c.request("SEND", "destination:"+stompEscapes.Replace(to)+"\npersistent:true\n", body)
}

func (c *stompClient) Subscribe(to string) (Consumer, error) {
	return c, c.request("SUBSCRIBE", "id:1\nack:client-individual\ndestination:"+stompEscapes.Replace(to)+"\n", "")
}

func (c *stompClient) Receive(most int, wait time.Duration) ([]string, error) {
	frames, err := c.receive(most, wait)
	return list.Map(frames, func(f stompFrame) string { c.unsettled = f.ack; return f.body }), err
}

func (c *stompClient) Reject() error { return c.request("NACK", "id:"+c.unsettled+"\n", "") }

func (c *stompClient) Close() {
	// The receipt shows that the subscription has ended. The broker may have hung up first.
	_ = c.request("DISCONNECT", "", "")
	_ = c.connection.Close()
}
