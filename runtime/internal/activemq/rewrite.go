package activemq

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/loopback"
)

var (
	schemeMark = lazy.MustCompile(`([A-Za-z][A-Za-z0-9+.-]*)://`)
	// An unresolved placeholder may stand for a host or a port.
	authority   = lazy.MustCompile(`^(?:[$#]\{[^}]*\}|[^/?#,;&()\s])*`)
	hostAndPort = lazy.MustCompile(`^((?:[$#]\{[^}]*\}|\[[^\]]*\]|[^:])*)(?::(.*))?$`)
	expression  = lazy.MustCompile(`[$#]\{[^}]*\}`)

	discovering = lazy.MustCompile(`(?i)(?:^|[^\w.+-])(multicast|zeroconf|rendezvous|peer|discovery|ldaps?|fanout|network|proxy):`)
	// localBinding is tcp://remote:1/local:2.
	localBinding = lazy.MustCompile(`://[\d.:]+/[^?,)]*:`)
	// outsideOption names what reads a file, loads a class or opens a socket of its own.
	outsideOption = lazy.MustCompile(`(?i)\b(brokerConfig|updateURIsURL|proxyHost|jetty\.config|dynamicManagement|\w+ConnectorURIs?)=`)
	// dispensableOption is those of them that do not bear on delivery.
	dispensableOption = lazy.MustCompile(`(?i)([?&])(?:\w+\.)?(?:proxyHost|jetty\.config|dynamicManagement)=[^&?,)]*(&?)`)
)

// discoveryError is the error for a URL that finds its peers on the network.
type discoveryError struct{ stage.Unsupported }

func (e discoveryError) Unwrap() error { return e.Unsupported }

// namesNoHost reports whether what follows scheme:// is something else than an address.
func namesNoHost(scheme string) bool {
	return slices.Contains([]string{"vm", "broker", "failover", "static", "simple", "masterslave", "mock", "queue", "topic"}, strings.ToLower(scheme))
}

// rewriteURL replaces every host and port by what locate gives, and leaves the
// rest as it is, faults included.
func rewriteURL(text string, locate func(scheme, address string) (string, error)) (string, error) {
	var out strings.Builder
	for rest := withoutDispensableOptions(text); ; {
		mark := schemeMark.FindStringSubmatchIndex(rest)
		if mark == nil {
			out.WriteString(rest)
			return out.String(), checkConfined(out.String())
		}
		scheme := rest[mark[2]:mark[3]]
		out.WriteString(rest[:mark[1]])
		if rest = rest[mark[1]:]; namesNoHost(scheme) {
			continue
		}
		written := authority.FindString(rest)
		rest = rest[len(written):]
		moved, err := moveAddress(scheme, written[strings.LastIndexByte(written, '@')+1:], locate)
		if err != nil {
			return "", err
		}
		out.WriteString(moved)
	}
}

// moveAddress gives no usable port to an address in which java.net.URI finds
// none, so that it fails as it would.
func moveAddress(scheme, written string, locate func(scheme, address string) (string, error)) (string, error) {
	parts := hostAndPort.FindStringSubmatch(written)
	host, port := expression.ReplaceAllString(parts[1], "host"), parts[2]
	isHTTP := scheme == "http" || scheme == "https"
	junk := strings.TrimLeft(port, "0123456789")
	_, err := strconv.ParseUint(port, 10, 16)
	switch {
	case errors.Is(err, strconv.ErrRange) && junk == "":
		return loopback.Host + ":" + port, nil
	case junk != "" && expression.FindString(port) != port:
		// HttpClient reads the digits before the junk, so they must be ours.
		address, err := locate(scheme, written)
		return address + junk, err
	case !isHTTP && (port == "" || host == "" || strings.Contains(host, "_")):
		return loopback.Host, nil
	}
	return locate(scheme, written)
}

func withoutDispensableOptions(text string) string {
	for {
		match := dispensableOption.FindStringSubmatchIndex(text)
		switch {
		case match == nil:
			return text
		case match[4] < match[5]:
			text = text[:match[3]] + text[match[1]:]
		default:
			text = text[:match[0]] + text[match[1]:]
		}
	}
}

// checkConfined is the last word on whether a URL stays on this machine.
// Options may hold URLs in turn, so it looks under percent-encoding too.
func checkConfined(text string) error {
	for {
		if match := discovering.FindStringSubmatch(text); match != nil {
			return discoveryError{stage.Unsupported("a " + match[1] + ": URL cannot be kept to this machine")}
		}
		if match := outsideOption.FindStringSubmatch(text); match != nil {
			return stage.Unsupported("the URL option " + match[1] + " reaches outside the configuration")
		}
		if localBinding.MatchString(text) {
			return stage.Unsupported("a URL names a local address to bind")
		}
		for _, mark := range schemeMark.FindAllStringSubmatchIndex(text, -1) {
			address := authority.FindString(text[mark[1]:])
			if host, _, _ := strings.Cut(address, ":"); host != loopback.Host && !namesNoHost(text[mark[2]:mark[3]]) {
				return stage.Unsupported("a URL holds an address that cannot be moved to loopback")
			}
		}
		decoded := percentEscape.ReplaceAllStringFunc(text, func(escape string) string {
			plain, _ := url.PathUnescape(escape)
			return plain
		})
		if decoded == text {
			return nil
		}
		if strings.Count(decoded, "://") > strings.Count(text, "://") {
			return stage.Unsupported("a URL holds a percent-encoded address")
		}
		text = decoded
	}
}

var percentEscape = lazy.MustCompile(`%[0-9A-Fa-f]{2}`)
