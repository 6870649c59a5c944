package tunnel

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	// goodbyeTime bounds the request by which Close tells the broker.
	goodbyeTime = time.Second
	// pauseTime is HttpClientTransport's, after a poll that got 408.
	pauseTime = time.Second
)

// ClientOptions are the options of an http: or https: URL.
type ClientOptions struct {
	// TLS is nil for http:.
	TLS *tls.Config
	// Compress asks for gzip, and uses it for commands over MinCompressedSize bytes.
	Compress          bool
	MinCompressedSize int64
	// Timeout is soTimeout: how long a request may take. Zero is without end.
	Timeout time.Duration
}

// client is the dialling end of a tunnel.
type client struct {
	ClientOptions
	// transport is used without an http.Client, which would follow redirects.
	transport *http.Transport
	url, id   string
	// gzipAllowed is set when the broker takes compressed commands.
	gzipAllowed bool

	inbox   mailbox[wire.Command]
	life    context.Context
	stop    context.CancelCauseFunc
	running sync.WaitGroup
	closing sync.Once

	writing sync.Mutex
	// wrote is set when the broker has heard from this side since the last look,
	// and left once it has had a ShutdownInfo.
	wrote, left bool
}

// Dial opens a session with the tunnel at address. It uses no proxy and follows
// no redirect.
func Dial(address netip.AddrPort, o ClientOptions) (wire.Stream, error) {
	c := &client{
		ClientOptions: o, url: "http://" + address.String() + "/", id: "ID:mqlint-" + rand.Text(),
		transport: &http.Transport{TLSClientConfig: o.TLS, DisableCompression: true, MaxResponseHeaderBytes: largestHeader},
	}
	if o.TLS != nil {
		c.url = "https://" + address.String() + "/"
	}
	c.life, c.stop = context.WithCancelCause(context.Background())
	greeting, cancel := context.WithTimeout(c.life, headerTime)
	defer cancel()
	if _, _, err := c.exchange(greeting, http.MethodHead, http.Header{}, nil); err != nil {
		c.stop(err)
		c.transport.CloseIdleConnections()
		return nil, err
	}
	offer, _, err := c.exchange(greeting, http.MethodOptions, http.Header{}, nil)
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.gzipAllowed = strings.Contains(offer.Get(gzipOffer), "gzip")
	c.running.Go(func() {
		err := c.poll()
		c.inbox.end(err)
		c.stop(err)
	})
	c.running.Go(c.keepAlive)
	return c, nil
}

type statusError struct {
	method string
	status int
}

func (e statusError) Error() string {
	return fmt.Sprintf("the broker answered %s with %d %s", e.method, e.status, http.StatusText(e.status))
}

// exchange makes a request, and fails unless the answer is 200.
func (c *client) exchange(ctx context.Context, method string, header http.Header, body []byte) (http.Header, []byte, error) {
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("%w (soTimeout)", silentFor(c.Timeout)))
		defer cancel()
	}
	request, err := http.NewRequestWithContext(ctx, method, c.url, bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	if request.Header = header; c.Compress && method == http.MethodGet {
		header.Set("Accept-Encoding", "gzip")
	}
	header[sessionHeader] = []string{c.id}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = response.Body.Close() }() // nothing is lost by a failure
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusGone:
		return nil, nil, io.EOF
	default:
		return nil, nil, statusError{method, response.StatusCode}
	}
	compressed := method == http.MethodGet && response.ContentLength != 0 && strings.EqualFold(response.Header.Get("Content-Encoding"), "gzip")
	answer, err := readBody(response.Body, response.ContentLength, compressed, 0)
	return response.Header, answer, err
}

// poll fetches commands until the session is over, and returns why.
func (c *client) poll() error {
	for {
		_, answer, err := c.exchange(c.life, http.MethodGet, http.Header{}, nil)
		if errors.Is(err, statusError{http.MethodGet, http.StatusRequestTimeout}) {
			select {
			case <-time.After(pauseTime):
			case <-c.life.Done():
			}
			continue
		} else if err != nil {
			return err
		}
		command, err := decodeAnswer(answer)
		if err != nil {
			return err
		}
		if _, idle := command.(*wire.KeepAlive); idle {
			continue
		}
		if err := c.inbox.put(c.life, command, len(answer)); err != nil {
			return context.Cause(c.life)
		}
	}
}

// keepAlive posts when nothing else has, as ActiveMQ does not count polls as life.
func (c *client) keepAlive() {
	ticker := time.NewTicker(keepAliveTime / 2)
	defer ticker.Stop()
	for {
		select {
		case <-c.life.Done():
			return
		case <-ticker.C:
		}
		c.writing.Lock()
		if !c.wrote && !c.left {
			// Read tells of a link that has failed.
			_ = c.write(&wire.KeepAlive{})
		}
		c.wrote = false
		c.writing.Unlock()
	}
}

func (c *client) Read() (wire.Command, error) { return c.inbox.take(context.Background()) }

func (c *client) Write(commands ...wire.Command) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.wrote = true
	for _, command := range commands {
		if err := c.write(command); err != nil {
			return err
		}
		if _, goodbye := command.(*wire.ShutdownInfo); goodbye {
			c.left = true
		}
	}
	return nil
}

func (c *client) write(command wire.Command) error {
	err := c.post(c.life, http.Header{}, command)
	// The command may be lost, so nothing may follow it. A broker that has ended
	// the session itself may still have commands to fetch.
	if err != nil && !errors.Is(err, io.EOF) {
		c.stop(err)
	}
	return err
}

func (c *client) post(ctx context.Context, header http.Header, command wire.Command) error {
	body, err := appendXML(make([]byte, 0, 512), command)
	if err != nil {
		return err
	}
	if c.Compress && c.gzipAllowed && int64(len(body)) > c.MinCompressedSize {
		header.Set("Content-Type", gzipType)
		body = compress(body)
	}
	_, _, err = c.exchange(ctx, http.MethodPost, header, body)
	return err
}

// Close tells the broker, which has no socket to see the end of.
func (c *client) Close() error {
	c.closing.Do(func() {
		c.inbox.abandon(net.ErrClosed)
		c.stop(net.ErrClosed)
		c.running.Wait()
		c.writing.Lock()
		defer c.writing.Unlock()
		if !c.left && !errors.Is(context.Cause(c.life), io.EOF) {
			ctx, cancel := context.WithTimeout(context.Background(), goodbyeTime)
			defer cancel()
			// A broker that does not hear this notices the silence.
			_ = c.post(ctx, http.Header{closeHeader: {"true"}}, &wire.ShutdownInfo{})
		}
		c.transport.CloseIdleConnections()
	})
	return nil
}
