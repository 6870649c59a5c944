package network

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/rules/internal/example"
)

func bridgeTo(broker, attributes string) string {
	return fmt.Sprintf("<networkConnectors>\n  <networkConnector %s/>\n</networkConnectors>",
		strings.TrimSpace(fmt.Sprintf(`uri="static:(tcp://%s:61616)" %s`, broker, attributes)))
}

func replayPolicy() string {
	return example.QueuePolicy("networkBridgeFilterFactory", `conditionalNetworkBridgeFilterFactory replayWhenNoConsumers="true"`)
}
