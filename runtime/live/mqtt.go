package live

import (
	"crypto/rand"
	"errors"
	"net"
	"slices"
	"time"

	"github.com/eclipse/paho.mqtt.golang/packets"
)

// mqttClient speaks MQTT 3.1.1, with a clean session and at least once.
type mqttClient struct {
	connection net.Conn
	inbox[packets.ControlPacket, string]
	lastID uint16
}

func connectMQTT(connection net.Conn, as Login) (Client, error) {
	c := &mqttClient{connection: connection, inbox: newInbox[packets.ControlPacket, string]()}
	go c.read()
	const version311, idLength = 4, 20
	answer, err := c.request(&packets.ConnectPacket{
		FixedHeader: packets.FixedHeader{MessageType: packets.Connect}, ProtocolName: "MQTT", ProtocolVersion: version311,
		CleanSession: true, ClientIdentifier: rand.Text()[:idLength],
		UsernameFlag: as.Name != "", PasswordFlag: as.Name != "", Username: as.Name, Password: []byte(as.Password),
	})
	if ack, ok := answer.(*packets.ConnackPacket); ok && ack.ReturnCode != packets.Accepted {
		err = Refusal{Cause: packets.ConnackReturnCodes[ack.ReturnCode]}
	}
	return c, err
}

func (c *mqttClient) read() {
	defer c.close()
	for {
		packet, err := packets.ReadPacket(c.connection)
		if err != nil {
			return
		}
		if message, ok := packet.(*packets.PublishPacket); ok {
			c.messages <- string(message.Payload)
		} else {
			c.answers <- packet
		}
	}
}

func (c *mqttClient) request(packet packets.ControlPacket) (packets.ControlPacket, error) {
	if err := packet.Write(c.connection); err != nil {
		return nil, refusal(err)
	}
	return c.answer()
}

// Send cannot tell a refusal, as MQTT 3 has no answer for one.
func (c *mqttClient) Send(to, body string) error {
	c.lastID++
	_, err := c.request(&packets.PublishPacket{
		FixedHeader: packets.FixedHeader{MessageType: packets.Publish, Qos: 1}, TopicName: to, MessageID: c.lastID, Payload: []byte(body),
	})
	return err
}

func (c *mqttClient) Subscribe(to string) (Consumer, error) {
	const failure = 0x80
	c.lastID++
	answer, err := c.request(&packets.SubscribePacket{
		FixedHeader: packets.FixedHeader{MessageType: packets.Subscribe, Qos: 1}, MessageID: c.lastID, Topics: []string{to}, Qoss: []byte{1},
	})
	if ack, ok := answer.(*packets.SubackPacket); ok && slices.Contains(ack.ReturnCodes, failure) {
		err = Refusal{Cause: "the subscription has failed"}
	}
	return c, err
}

func (c *mqttClient) Receive(most int, wait time.Duration) ([]string, error) {
	return c.receive(most, wait)
}

func (c *mqttClient) Reject() error { return errors.ErrUnsupported }

func (c *mqttClient) Close() {
	// The broker may have hung up first.
	_ = packets.NewControlPacket(packets.Disconnect).Write(c.connection)
	_ = c.connection.Close()
}
