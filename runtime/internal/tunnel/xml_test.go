package tunnel

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/selector"
	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// qualified writes out the package that @ stands for.
func qualified(xml string) []byte { return []byte(strings.ReplaceAll(xml, "@", commandPackage)) }

var (
	testSession  = wire.SessionID{Connection: "ID:c", Value: 1}
	testProducer = wire.ProducerID{Session: testSession, Value: 2}
	testConsumer = wire.ConsumerID{Session: testSession, Value: 3}
	orders       = model.Destination{Name: "orders"}
)

func TestCommandsSurviveXML(t *testing.T) {
	id := wire.MessageID{Producer: testProducer, Sequence: 4}
	transaction := wire.TransactionID{Connection: "ID:c", Value: 5}
	commands := []wire.Command{
		&wire.BrokerInfo{Broker: "b", Name: "a", Duplex: true, NetworkProperties: "a=1\r\n"},
		&wire.ConnectionInfo{Header: wire.Header{ID: 1, ResponseRequired: true}, Connection: "ID:c", UserName: " u ", Password: `<&>"'`},
		&wire.SessionInfo{Session: testSession},
		&wire.ProducerInfo{Producer: testProducer, WindowSize: 9},
		&wire.ConsumerInfo{
			Consumer: testConsumer, Destination: model.Destination{Name: "t", Topic: true}, Selector: "a < 1", Priority: -5,
			BrokerPath: []wire.BrokerID{"a", "", "b"}, Network: true, NetworkConsumers: []wire.ConsumerID{testConsumer},
		},
		&wire.ConsumerControl{Consumer: testConsumer, Destination: orders, Prefetch: 1},
		&wire.RemoveInfo{Part: wire.ProducerPart, ID: testConsumer, LastDelivered: wire.UnknownDelivered},
		&wire.RemoveSubscriptionInfo{Connection: "ID:c", ClientID: "c", SubscriptionName: "s"},
		&wire.DestinationInfo{Connection: "ID:c", Destination: model.Destination{Name: "ID:c:1", Temporary: true}, Remove: true},
		&wire.TransactionInfo{Transaction: transaction, Step: wire.Rollback},
		&wire.MessageAck{Kind: wire.Poison, Consumer: testConsumer, First: id, Last: id, Count: 1, PoisonCause: "too often"},
		&wire.MessagePull{Consumer: testConsumer, Destination: orders, TimeoutMs: -1},
		&wire.ProducerAck{Producer: testProducer, Size: 1024},
		&wire.Response{Correlation: 1},
		&wire.Response{Correlation: 1, Err: wire.Errorf(wire.Security, "no <way>")},
		&wire.ConnectionError{Err: wire.Errorf(wire.InvalidSelector, "bad")},
		&wire.ShutdownInfo{},
		&wire.MessageDispatch{Consumer: testConsumer},
		&wire.MessageDispatch{Consumer: testConsumer, Destination: orders, Message: &wire.Message{
			Message: id, Producer: testProducer, Destination: orders, Transaction: transaction, Kind: wire.TextMessage,
			Body: wire.TextBody("hello"), CorrelationID: "\x00\x01\r\n\t😀\uFFFF half \xED\xA0\xBD", RedeliveryCounter: 2,
		}},
		&wire.Message{Kind: wire.BytesMessage, Body: []byte{}, Advice: &wire.SessionInfo{Session: testSession}},
		&wire.Message{Kind: wire.BlobMessage, Blob: &wire.Blob{URL: "file:/a", DeletedByBroker: true}},
	}
	for _, want := range commands {
		xml, err := appendXML(nil, want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decode(xml); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\nread as %+v, %v", xml, got, err)
		}
	}
}

func TestWritesWhatJavaNeeds(t *testing.T) {
	smiling := &wire.Message{Properties: map[string]wire.Property{
		"a": {Value: wire.Text("😀")}, "b": {Encoded: []byte("\x04\xFF\xFE")}, "c": {Value: selector.Value{Kind: selector.Float, Float: math.Inf(-1)}},
	}}
	for want, command := range map[string]wire.Command{
		`<properties><entry><string>a</string><string>😀</string></entry><entry><string>b</string><short>-2</short></entry>` +
			`<entry><string>c</string><double>-Infinity</double></entry></properties>`: smiling,
		`<destination class="@ActiveMQQueue"><string>orders</string><null/></destination>`: &wire.MessagePull{Destination: orders},
		`<sentCount>0</sentCount>`:               &wire.ProducerInfo{},
		`<priority>-5</priority>`:                &wire.ConsumerInfo{Priority: -5},
		`<exception class="java.lang.Exception"`: &wire.Response{Err: wire.Errorf(wire.Security, "no")},
	} {
		if xml, err := appendXML(nil, command); err != nil || !strings.Contains(string(xml), string(qualified(want))) {
			t.Errorf("%s (%v) lacks %s", xml, err, want)
		}
	}
}

var javaCommands = []struct {
	name, xml string
	want      wire.Command
}{
	{"references", `<@MessageDispatch>
		  <destination class="@ActiveMQQueue">
		    <string>orders</string>
		    <map><entry><string>consumer.exclusive</string><string>true</string></entry></map>
		  </destination>
		  <message class="@ActiveMQBytesMessage">
		    <messageId>
		      <producerId><connectionId>ID:c</connectionId><sessionId>1</sessionId><value>2</value></producerId>
		      <producerSequenceId>4</producerSequenceId>
		    </messageId>
		    <producerId reference="../messageId/producerId"/>
		    <destination class="@ActiveMQQueue" reference="../../destination"/>
		    <deliveryTime>0</deliveryTime>
		    <content><data>AAECAw==</data><offset>1</offset><length>2</length></content>
		    <cluster><@BrokerId><value>a</value></@BrokerId><@BrokerId><value>b</value></@BrokerId></cluster>
		    <brokerPath><@BrokerId reference="../../cluster/@BrokerId[2]"/></brokerPath>
		  </message>
		</@MessageDispatch>`,
		&wire.MessageDispatch{Destination: orders, Message: &wire.Message{
			Kind: wire.BytesMessage, Message: wire.MessageID{Producer: testProducer, Sequence: 4}, Producer: testProducer,
			Destination: orders, Body: []byte{1, 2}, BrokerPath: []wire.BrokerID{"b"},
		}}},
	{"text that is not marshalled", `<@ActiveMQTextMessage><text>a&#x0;&#66;&lt;</text></@ActiveMQTextMessage>`,
		&wire.Message{Kind: wire.TextMessage, Body: wire.TextBody("a\x00B<")}},
	{"an exception", `<@ExceptionResponse><correlationId>7</correlationId>
		  <exception class="jakarta.jms.InvalidSelectorException">
		    <detailMessage>a ==</detailMessage><cause reference=".."/><stackTrace><trace>A.b(A.java:1)</trace></stackTrace>
		  </exception></@ExceptionResponse>`,
		&wire.Response{Correlation: 7, Err: wire.Errorf(wire.InvalidSelector, "a ==")}},
	{"XA", `<@TransactionInfo><transactionId class="@XATransactionId"><globalTransactionId>AQ==</globalTransactionId></transactionId></@TransactionInfo>`,
		&wire.TransactionInfo{Transaction: wire.TransactionID{XA: true}}},
	{"unsupported", `<?xml version="1.0"?><@FlushCommand><commandId>3</commandId></@FlushCommand>`,
		&wire.Unsupported{Header: wire.Header{ID: 3}, Name: "FlushCommand"}},
	{"an empty poll", `<null/>`, &wire.KeepAlive{}},
	{"a wire format", `<@WireFormatInfo><version>12</version></@WireFormatInfo>`, &wire.KeepAlive{}},
}

func TestReadsWhatJavaWrites(t *testing.T) {
	for _, c := range javaCommands {
		if got, err := decode(qualified(c.xml)); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v", c.name, got, err)
		}
	}
}

const looseProperties = `<@ActiveMQMessage><properties>
	<entry><string>s</string><string>x</string></entry>
	<entry><string>u</string><org.fusesource.hawtbuf.UTF8Buffer><data>YWJj</data><offset>1</offset><length>2</length></org.fusesource.hawtbuf.UTF8Buffer></entry>
	<entry><string>i</string><int>-2</int></entry>
	<entry><string>f</string><float>1.5</float></entry>
	<entry><string>b</string><boolean>true</boolean></entry>
	<entry><string>n</string><null/></entry>
</properties></@ActiveMQMessage>`

func TestReadsPropertiesThatAreNotMarshalled(t *testing.T) {
	command, err := decode(qualified(looseProperties))
	if err != nil {
		t.Fatal(err)
	}
	m := command.(*wire.Message)
	for name, want := range map[string]selector.Value{
		"s": wire.Text("x"), "u": wire.Text("bc"), "i": wire.Number(-2), "n": {},
		"f": {Kind: selector.Float, Float: 1.5}, "b": {Kind: selector.Bool, Bool: true},
	} {
		if got := m.Lookup(name); got != want {
			t.Errorf("%s is %+v", name, got)
		}
	}
	if got := string(m.Properties["i"].Encoded); got != "\x05\xFF\xFF\xFF\xFE" {
		t.Errorf("the int is now %q", got)
	}
}

// multiplying refers to each level twice from the next.
func multiplying() string {
	xml := `<@BrokerInfo><l0/>`
	for i := range 14 {
		peer := fmt.Sprintf(`<@BrokerInfo reference="../../../l%d"/>`, i)
		xml += fmt.Sprintf(`<l%d><peerBrokerInfos>%s</peerBrokerInfos></l%[1]d>`, i+1, strings.Repeat(peer, 2))
	}
	return xml + `<peerBrokerInfos><@BrokerInfo reference="../../l14"/></peerBrokerInfos></@BrokerInfo>`
}

func inMessage(fields string) string { return "<@ActiveMQMessage>" + fields + "</@ActiveMQMessage>" }

var badCommands = map[string]string{
	"":                                 "ends in the middle",
	"<@ShutdownInfo><commandId>1":      "ends in the middle",
	"hello":                            "not XML",
	"\xFF":                             "UTF-8",
	"<!DOCTYPE a><a/>":                 "not XML",
	"<a></b>":                          "not XML",
	"<@ShutdownInfo/><@ShutdownInfo/>": "goes on",
	"<java.lang.Thread/>":              "no command",
	"<@ActiveMQQueue/>":                "no command",
	strings.Repeat("<a>", 100):         "too deeply",
	multiplying():                      "too often",

	inMessage("<type>&secret;</type>"):                                                  "character reference",
	inMessage("<priority>300</priority>"):                                               "priority is not a number",
	inMessage("<persistent>yes</persistent>"):                                           "true or false",
	inMessage(`<destination class="@SessionId"/>`):                                      "cannot be the destination",
	inMessage(`<destination/>`):                                                         "cannot be the destination",
	inMessage(`<producerId reference="../../../a"/>`):                                   "refers to nothing",
	inMessage(`<producerId reference="."/>`):                                            "refers to nothing",
	inMessage(`<dataStructure class="@ActiveMQMessage" reference=".."/>`):               "too deeply",
	inMessage(`<content><data>!</data></content>`):                                      "base64",
	inMessage(`<content><data>AA==</data><length>2</length></content>`):                 "within its array",
	inMessage(`<properties><entry><string>a</string><int>b</int></entry></properties>`): `"a" is no int`,
}

func TestRefusesBadXML(t *testing.T) {
	refused := func(xml, want string) {
		if _, err := decode(qualified(xml)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s: got %v, want %q", xml, err, want)
		}
	}
	for xml, want := range badCommands {
		refused(xml, want)
	}
	refused(inMessage(strings.Repeat("<a/>", maxElements)), "elements")
	refused(inMessage("<type>"+strings.Repeat("x", 1<<16)+"</type>"), "65535 bytes")
}
