package activemq

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mqlint/mqlint/parse"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime/internal/stage"
)

// planOf reads beans and properties into a plan. An address leads to the broker
// whose name is its host, to a stand-in for a host named "standin", and else nowhere.
func planOf(t *testing.T, beans, properties string) (*stage.Plan, *model.Model) {
	t.Helper()
	return planOfFiles(t, map[string]string{
		"app.properties": properties,
		"beans.xml": `<beans xmlns="http://www.springframework.org/schema/beans" xmlns:a="http://activemq.apache.org/schema/core"
			xmlns:p="http://www.springframework.org/schema/p" xmlns:context="http://www.springframework.org/schema/context">
			<context:property-placeholder location="app.properties"/>` + beans + `</beans>`,
	})
}

func planOfFiles(t *testing.T, files map[string]string) (*stage.Plan, *model.Model) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	workspace, err := parse.Open(parse.Options{Dir: dir, Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	m := workspace.Project.Models[0]
	plan := &stage.Plan{Routes: map[stage.RouteKey]*stage.Route{}}
	for _, b := range m.Brokers {
		plan.Nodes = append(plan.Nodes, &stage.Node{ID: b.ID, Name: b.Name, Broker: b})
	}
	for _, node := range plan.Nodes {
		for _, c := range node.Broker.Connectors {
			addRoutes(plan, node, c.URL)
		}
	}
	if len(m.Factories) > 0 {
		plan.Factory = m.Factories[0]
		addRoutes(plan, nil, plan.Factory.URL)
	}
	return plan, m
}

func addRoutes(plan *stage.Plan, from *stage.Node, url *model.URL) {
	if url == nil {
		return
	}
	for _, endpoint := range url.Endpoints() {
		host := endpoint.Host.String()
		if host == "standin" {
			plan.Nodes = append(plan.Nodes, &stage.Node{ID: endpoint.Address(), Name: host})
		}
		for _, node := range plan.Nodes {
			if node.Name != host || endpoint.Scheme == "vm" {
				continue
			}
			route := &stage.Route{Node: node, Endpoint: endpoint}
			if node.Broker != nil && len(node.Broker.Listeners) > 0 {
				route.Listener = node.Broker.Listeners[0]
			}
			plan.Routes[stage.RouteKey{From: from, Address: endpoint.Address()}] = route
		}
	}
}

func factoryBean(url string) string {
	return `<bean id="factory" class="org.apache.activemq.ActiveMQConnectionFactory"><property name="brokerURL" value="` + url + `"/></bean>`
}

func brokerElement(id, attributes, children string) string {
	return `<a:broker id="` + id + `" ` + attributes + `>` + children +
		`<a:transportConnectors><a:transportConnector uri="tcp://0.0.0.0:61616"/></a:transportConnectors></a:broker>`
}
