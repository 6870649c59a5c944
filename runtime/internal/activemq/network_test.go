package activemq

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/observe"
)

func bridgeTo(attributes string) string {
	return `<a:networkConnectors><a:networkConnector ` + attributes + `/></a:networkConnectors>`
}

func TestBridgesJoinBrokersOfOneName(t *testing.T) {
	plan, _ := planOf(t, brokerElement("one", "", bridgeTo(`uri="static:(tcp://two:61616)" duplex="true"`))+brokerElement("two", "", ""), "")
	run(t, plan, func(h harness) {
		one, two := plan.Nodes[0], plan.Nodes[1]
		for _, pair := range [][2]*stage.Node{{one, two}, {two, one}} {
			consumer := h.consume(h.Attach(pair[1]), stage.Subscription{Destination: orders})
			h.Settle()
			h.send(h.Attach(pair[0]), orders, 10)
			h.Settle()
			if got := len(consumer.Deliveries()); got != 10 {
				t.Errorf("%s received %d, want 10", pair[1].Name, got)
			}
			consumer.Close()
			h.Stop(pair[1])
			h.start(pair[1])
			h.Settle()
		}
	})
}

func TestSettleGivesUpOnABridge(t *testing.T) {
	plan, _ := planOf(t, brokerElement("one", "", bridgeTo(`uri="static:(tcp://two:61616?bogus=1)"`))+brokerElement("two", "", ""), "")
	run(t, plan, func(h harness) {
		h.consume(h.Attach(plan.Nodes[1]), stage.Subscription{Destination: orders})
		h.send(h.Attach(plan.Nodes[0]), orders, 10)
		h.expectHeld(plan.Nodes[0], orders, 10)
	})
}

func TestStandbyTakesOverASharedStore(t *testing.T) {
	const store = `<a:persistenceAdapter><a:kahaDB directory="/shared">
		<a:locker><a:shared-file-locker lockAcquireSleepInterval="200"/></a:locker></a:kahaDB></a:persistenceAdapter>`
	plan, _ := planOf(t, factoryBean("failover:(tcp://one:61616,tcp://two:61616)")+brokerElement("one", "", store)+brokerElement("two", "", store), "")
	master, standby := plan.Nodes[0], plan.Nodes[1]
	master.Store, standby.Store = "shared", "shared"
	run(t, plan, func(h harness) {
		client := h.Connect()
		h.send(client, orders, 5)
		h.Stop(standby)
		h.start(standby)
		if client.Status().Node != master {
			t.Errorf("status: %+v", client.Status())
		}
		h.Stop(master)
		h.await("the standby", func() bool { return client.Status().Node == standby })
		h.start(master)
		h.expectHeld(standby, orders, 5)
	})
}

func TestVMFindsOnlyEmbeddedBrokers(t *testing.T) {
	for name, c := range map[string]struct {
		url      string
		embedded bool
		created  int
	}{
		"embedded":       {"vm://localhost", true, 0},
		"another JVM":    {"vm://localhost", false, 1},
		"namesake":       {"vm://real", false, 1},
		"another name":   {"vm://other", true, 1},
		"its own broker": {"vm:(broker:(tcp://mq.example:61616)?persistent=false)", false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			plan, _ := planOf(t, factoryBean(c.url)+brokerElement("one", `brokerName="real"`, ""), "")
			plan.Nodes[0].Embedded = c.embedded
			run(t, plan, func(h harness) {
				client := h.Connect()
				h.send(client, orders, 1)
				if status := client.Status(); h.BrokersCreated() != c.created || (status.Node == nil) != (c.created > 0) {
					t.Errorf("%d created, status %+v", h.BrokersCreated(), status)
				}
			})
		})
	}
}

func TestTransports(t *testing.T) {
	for url, compressed := range map[string]bool{
		"nio://standin:1?jms.useCompression=true": true,
		"ssl://standin:1":                         false,
		"https://standin:1":                       false,
		"http://standin:1?useCompression=true":    true,
		"http://standin:1?useCompression=true&amp;minSendAsCompressedSize=100000": false,
	} {
		t.Run(url, func(t *testing.T) {
			plan, _ := planOf(t, factoryBean(url), "")
			run(t, plan, func(h harness) {
				client := h.Connect()
				h.send(client, orders, 2)
				h.receive(h.consume(client, stage.Subscription{Destination: orders}), 2)
				if status := client.Status(); status.Compressed != compressed || status.Node != plan.Nodes[0] {
					t.Errorf("status: %+v", status)
				}
			})
		})
	}
}

func TestRefusedClientsGiveTheCause(t *testing.T) {
	for name, c := range map[string]struct{ bean, cause string }{
		"option":   {factoryBean("tcp://standin:1?bogus=1"), "bogus"},
		"nowhere":  {factoryBean("tcp://mq.example:1"), "refused"},
		"property": {`<bean class="org.apache.activemq.ActiveMQConnectionFactory" p:brokerUrl="tcp://mq.example:1"/>`, "brokerUrl"},
	} {
		t.Run(name, func(t *testing.T) {
			plan, _ := planOf(t, c.bean, "")
			run(t, plan, func(h harness) {
				if status := h.outcome(h.Connect()); status.Outcome != observe.Failed || !strings.Contains(status.Cause, c.cause) {
					t.Errorf("status: %+v", status)
				}
			})
		})
	}
}

func TestRefusedBrokersGiveTheCause(t *testing.T) {
	for cause, broker := range map[string]string{
		"bogus":            brokerElement("one", `bogus="1"`, ""),
		"schedulerSupport": brokerElement("one", "", `<a:plugins><a:redeliveryPlugin/></a:plugins>`),
	} {
		t.Run(cause, func(t *testing.T) {
			plan, _ := planOf(t, broker, "")
			h := open(t, plan)
			defer h.close()
			if err := h.Start(plan.Nodes[0]); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("Start: %v", err)
			}
		})
	}
}
