// Package guess recognises an ActiveMQ Classic URL by its value, under a key
// that says little or nothing.
package guess

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
)

// Candidate is a value that may be a broker URL.
type Candidate struct {
	File *scan.File
	// Key is whatever names the value: a key, or a class and its property.
	Key     string
	Value   source.Text
	Release model.Release
	// Java is set for a kind of file that only Java programs read.
	Java bool
	// Certain is set when the key shows that ActiveMQ's client reads the value.
	Certain bool
}

// coreOptions are the common ones of Artemis that no URL of Classic has, even by mistake.
const coreOptions = `ha|reconnectAttempts|initialConnectAttempts|failoverAttempts|retryInterval\w*|sslEnabled|protocols|consumerWindowSize|callTimeout` +
	`|clientFailureCheckPeriod|connectionTTL|useTopologyForLoadBalancing|trustStorePath|keyStorePath|httpEnabled|minLargeMessageSize`

var (
	urlStart = lazy.MustCompile(`(?i)^\s*(?:(?:failover|fanout|discovery|static|masterslave):(?://)?\s*(?:\(|[a-z+]+://)` +
		`|(?:tcp|nio|ssl|auto|udp|vm|peer|https?)(?:\+nio)?(?:\+ssl)?://)`)
	// In a URL a stray space stands beside punctuation; in a sentence it does not.
	prose = lazy.MustCompile(`[^\s,()?&=:]\s+[^\s,()?&=]`)
	// The start of a URL that code completes, a list that code splits, and a sample for people to follow.
	notWhole = lazy.MustCompile(`[(,]$|^[a-z+]+://[^(]*[,;]\s*(?:tcp|ssl|nio)://|(?i):port\b`)

	brokerKey  = lazy.MustCompile(`(?i)a[cv]tive.?mq|broker|(?:^|[^a-z])(?:a?mq|jms)|(?:^|[^a-z])connection.?factory`)
	classicKey = lazy.MustCompile(`(?i)active.?mq|(?:^|[^a-z])amq`)
	coreOption = lazy.MustCompile(`[?&;](?:` + coreOptions + `)=`)
	// Options of Artemis' own client, of Qpid JMS, and of the .NET and C++ clients.
	otherOption   = lazy.MustCompile(`[?&;](?:` + coreOptions + `|type|(?:nms|cms|connection|failover|amqp)\.[\w.]+)=`)
	classicOption = lazy.MustCompile(`[?&](?:jms|wireFormat|broker)\.|[?&](?:create|waitForStart|brokerConfig)=`)
)

// MayBeURL is a quick test that spares most values the full one.
func MayBeURL(value string) bool {
	return strings.Contains(value, ":") && words.Any(value, "://", "(") && urlStart.MatchString(value)
}

var (
	otherProducts = []string{
		"artemis", "hornetq", "qpid", "amqp10jms", "mqtt", "paho", "mosquitto", "docker", "rabbit", "redis", "zeromq", "zmq", "syslog", "kafka",
		"logstash", "stomp", "tibco", "tibjms", "sonic",
	}
	dotNetClient = lazy.MustCompile(`\bnms\b`)
)

// NamesOtherProduct reports whether a key or class belongs to something whose
// URLs look like ActiveMQ's.
func NamesOtherProduct(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(otherProducts, func(product string) bool { return strings.Contains(name, product) }) ||
		strings.Contains(name, "nms") && dotNetClient.MatchString(name)
}

// OnlyClassicReads reports whether a URL has a form that Artemis' client refuses.
func OnlyClassicReads(url string) bool {
	return strings.HasPrefix(strings.TrimSpace(url), "failover:") || classicOption.MatchString(url)
}

// OnlyArtemisReads reports whether a URL has a form or an option that Classic does not know.
func OnlyArtemisReads(url string) bool {
	url = strings.TrimSpace(url)
	return strings.HasPrefix(url, "(tcp://") || (strings.HasPrefix(url, "tcp://") || strings.HasPrefix(url, "vm://")) && coreOption.MatchString(url)
}

// URL returns the candidate as a URL, or nil when it is likely something else.
func URL(c Candidate) *model.URL {
	// What reads the value may well trim it.
	text := c.Value.TrimSpace()
	masked := text.Masked()
	if c.Certain && strings.Contains(masked, ":") && !prose.MatchString(masked) && !notWhole.MatchString(masked) {
		return model.ParseURL(text, model.ClientURL)
	}
	if !MayBeURL(masked) || prose.MatchString(masked) || notWhole.MatchString(masked) || NamesOtherProduct(c.Key) ||
		otherOption.MatchString(masked) || strings.Contains(text.String(), "{%") || !c.Java && strings.Contains(masked, "transport.") {
		return nil
	}
	u := model.ParseURL(text, RoleOf(masked))
	if !recognised(u, c) {
		return nil
	}
	u.Guessed = true
	return u
}

// RoleOf tells from a URL alone who reads it.
func RoleOf(url string) model.Role {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(url), ":")
	switch {
	case scheme == "static" || scheme == "masterslave":
		return model.BridgeURL
	case strings.HasPrefix(rest, "//0.0.0.0") && !strings.Contains(rest, "jms."):
		return model.ListenerURL
	}
	return model.ClientURL
}

func recognised(u *model.URL, c Candidate) bool {
	if u.PastLimit() != "" {
		return scan.MayConcernActiveMQ(u.Text.String())
	}
	endpoints := u.Endpoints()
	if u.IsList() {
		// Qpid and STOMP clients have a failover: of their own.
		return !slices.ContainsFunc(endpoints, func(e *model.URL) bool {
			_, known := catalog.TransportScheme(e.Scheme)
			return strings.HasPrefix(e.Scheme, "amqp") || known && !e.IsOpenWire()
		})
	}
	classic := classicOption.MatchString(u.String())
	switch port := u.Port.String(); strings.ToLower(u.Scheme) {
	case "vm":
		// Artemis numbers its in-VM servers, and Mule has vm:// endpoints.
		return strings.Trim(u.Host.String(), "0123456789") != "" && (classic || brokerKey.MatchString(c.Key))
	case "http", "https":
		return classic || u.Get("useCompression").IsSet() || u.Get("minSendAsCompressedSize").IsSet()
	case "udp", "peer":
		return classic || classicKey.MatchString(c.Key) && !strings.Contains(strings.ToLower(c.Key), "discovery")
	default:
		if slices.Contains([]string{"1883", "8883", "2375", "2376", "5672", "5671", "61613"}, port) {
			return false
		}
		return classic || port == "61616" || port == "61617" || brokerKey.MatchString(c.Key)
	}
}
