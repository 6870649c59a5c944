package tunnel

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

// rig is a server on loopback.
type rig struct {
	*testing.T
	server   io.Closer
	address  netip.AddrPort
	accepted chan wire.Stream
	reports  chan error
}

func serve(t *testing.T, o ServerOptions, secure *tls.Config) *rig {
	t.Helper()
	l, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{T: t, address: netip.MustParseAddrPort(l.Addr().String()), accepted: make(chan wire.Stream, 8), reports: make(chan error, 8)}
	if secure != nil {
		l = tls.NewListener(l, secure)
	}
	o.Report = func(err error) { r.reports <- err }
	r.server = Serve(l, o, func(s wire.Stream) { r.accepted <- s })
	t.Cleanup(func() { r.must(r.server.Close()) })
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) dial(o ClientOptions) (client, server wire.Stream) {
	r.Helper()
	client, err := Dial(r.address, o)
	r.must(err)
	r.Cleanup(func() { r.must(client.Close()) })
	return client, <-r.accepted
}

// request is made by hand, on a connection of its own.
func (r *rig) request(method, id string, body []byte, header ...string) (int, http.Header, []byte) {
	r.Helper()
	request, err := http.NewRequestWithContext(r.Context(), method, "http://"+r.address.String(), bytes.NewReader(body))
	r.must(err)
	request.Header.Set(sessionHeader, id)
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	response, err := (&http.Transport{DisableKeepAlives: true, DisableCompression: true}).RoundTrip(request)
	r.must(err)
	answer, err := io.ReadAll(response.Body)
	r.must(errors.Join(err, response.Body.Close()))
	return response.StatusCode, response.Header, answer
}

func (r *rig) answers(want int, method, id string, body []byte, header ...string) {
	r.Helper()
	if got, _, answer := r.request(method, id, body, header...); got != want {
		r.Fatalf("%s got %d (%s), want %d", method, got, answer, want)
	}
}

func (r *rig) greet(id string) wire.Stream {
	r.Helper()
	r.answers(http.StatusOK, http.MethodHead, id, nil)
	return <-r.accepted
}

func numbered(n, size int) *wire.Message {
	return &wire.Message{Header: wire.Header{ID: int32(n)}, Kind: wire.BytesMessage, Body: make([]byte, size)}
}

func (r *rig) reads(s wire.Stream, n int) {
	r.Helper()
	if command, err := s.Read(); err != nil || command.Head().ID != int32(n) {
		r.Fatalf("got %+v, %v; want command %d", command, err, n)
	}
}

func (r *rig) fails(s wire.Stream, want string) {
	r.Helper()
	if command, err := s.Read(); err == nil || !strings.Contains(err.Error(), want) {
		r.Fatalf("got %+v, %v; want %q", command, err, want)
	}
}

func TestCommandsKeepTheirOrder(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	trusting := certified.Client().Transport.(*http.Transport).TLSClientConfig
	for name, o := range map[string]ClientOptions{"plain": {}, "gzip": {Compress: true}, "https": {TLS: trusting}} {
		t.Run(name, func(t *testing.T) {
			var secure *tls.Config
			if o.TLS != nil {
				secure = certified.TLS
			}
			r := serve(t, ServerOptions{}, secure)
			client, server := r.dial(o)
			const count = 50
			written := make(chan error, 2)
			for _, s := range []wire.Stream{client, server} {
				go func() {
					var err error
					for n := range count {
						err = errors.Join(err, s.Write(&wire.KeepAlive{}, numbered(n, n*n*50)))
					}
					written <- err
				}()
			}
			for n := range count {
				r.reads(client, n)
				r.reads(server, n)
			}
			r.must(errors.Join(<-written, <-written))
		})
	}
}

func TestCloseFollowsWhatWasWritten(t *testing.T) {
	for _, closer := range []string{"client", "session", "server"} {
		t.Run(closer, func(t *testing.T) {
			r := serve(t, ServerOptions{}, nil)
			near, far := r.dial(ClientOptions{})
			if closer != "client" {
				near, far = far, near
			}
			r.must(near.Write(numbered(1, 0), numbered(2, 0)))
			if closer == "server" {
				r.reads(far, 1)
				r.reads(far, 2)
				r.must(r.server.Close())
			} else {
				r.must(near.Close())
				r.reads(far, 1)
				r.reads(far, 2)
			}
			r.fails(far, "")
			r.fails(near, "closed")
			if near.Write(numbered(3, 0)) == nil {
				t.Error("wrote after the close")
			}
		})
	}
}

func TestGoodbyeEndsTheSessionAndFreesItsPlace(t *testing.T) {
	r := serve(t, ServerOptions{MaxConnections: 1}, nil)
	session := r.greet("a")
	if _, err := Dial(r.address, ClientOptions{}); err == nil || !strings.Contains((<-r.reports).Error(), "maximumConnections") {
		t.Fatalf("a second client got %v", err)
	}
	goodbye := qualified("<@ShutdownInfo><commandId>1</commandId></@ShutdownInfo>")
	r.answers(http.StatusOK, http.MethodPost, "a", goodbye)
	r.reads(session, 1)
	r.fails(session, "EOF")
	r.greet("b")
	r.answers(http.StatusOK, http.MethodPost, "forgotten", goodbye)
}

func TestRequestsOutsideASession(t *testing.T) {
	r := serve(t, ServerOptions{}, nil)
	if _, header, _ := r.request(http.MethodOptions, "", nil); header.Get("Accepts-Encoding") != "gzip" {
		t.Errorf("OPTIONS got %v", header)
	}
	r.greet("a")
	r.answers(http.StatusBadRequest, http.MethodHead, "a", nil)
	r.answers(http.StatusBadRequest, http.MethodGet, "", nil)
	r.answers(http.StatusMethodNotAllowed, http.MethodTrace, "a", nil)
	r.answers(http.StatusGone, http.MethodGet, "b", nil)
	r.answers(http.StatusGone, http.MethodPost, "b", qualified("<@SessionInfo/>"))
	if len(r.reports) != 3 {
		t.Errorf("%d refusals were reported", len(r.reports))
	}
}

func TestABadBodyEndsOnlyItsSession(t *testing.T) {
	r := serve(t, ServerOptions{MaxFrameSize: 4096}, nil)
	client, server := r.dial(ClientOptions{})
	packed := compress(qualified("<@SessionInfo/>"))
	for i, c := range []struct {
		body       []byte
		kind, want string
		status     int
	}{
		{[]byte("garbage"), "", "not XML", http.StatusBadRequest},
		{qualified("<@SessionInfo><comm"), "", "ends in the middle", http.StatusBadRequest},
		{make([]byte, 4097), "", "maxFrameSize", http.StatusRequestEntityTooLarge},
		{compress(make([]byte, 1<<20)), gzipType, "maxFrameSize", http.StatusRequestEntityTooLarge},
		{packed[:len(packed)-4], gzipType, "ends in the middle", http.StatusBadRequest},
		{[]byte("garbage"), gzipType, "gzip", http.StatusBadRequest},
	} {
		session := r.greet("bad")
		r.answers(c.status, http.MethodPost, "bad", c.body, "Content-Type", c.kind)
		r.fails(session, c.want)
		r.answers(http.StatusGone, http.MethodGet, "bad", nil)
		r.must(client.Write(numbered(i, 0)))
		r.reads(server, i)
	}
}

// begin sends the start of a request.
func (r *rig) begin(method, id, rest string) net.Conn {
	conn, err := net.Dial("tcp4", r.address.String())
	r.must(err)
	_, err = fmt.Fprintf(conn, "%s / HTTP/1.1\r\nHost: test\r\nclientID: %s\r\n%s", method, id, rest)
	r.must(err)
	return conn
}

func TestAClientThatVanishesIsNoticed(t *testing.T) {
	r := serve(t, ServerOptions{}, nil)
	session := r.greet("polling")
	r.must(r.begin(http.MethodGet, "polling", "\r\n").Close())
	r.fails(session, "EOF")
	session = r.greet("posting")
	r.must(r.begin(http.MethodPost, "posting", "Content-Length: 100\r\n\r\n<").Close())
	r.fails(session, "ends in the middle")
}

func TestSilenceEndsASessionButPollingDoesNot(t *testing.T) {
	r := serve(t, ServerOptions{Inactivity: 500 * time.Millisecond}, nil)
	client, server := r.dial(ClientOptions{})
	silent := r.greet("silent")
	_, header, answer := r.request(http.MethodGet, "silent", nil, "Accept-Encoding", "gzip")
	if answer, err := readBody(bytes.NewReader(answer), 0, true, 0); err != nil || header.Get("Content-Encoding") != "gzip" || !bytes.Contains(answer, []byte("KeepAliveInfo")) {
		t.Errorf("an idle poll got %v %q, %v", header, answer, err)
	}
	stalled := r.greet("stalled")
	conn := r.begin(http.MethodPost, "stalled", "Content-Length: 100\r\n\r\n<")
	r.fails(silent, "silent")
	r.fails(stalled, "silent")
	r.must(conn.Close())
	r.must(client.Write(numbered(1, 0)))
	r.reads(server, 1)
}

func TestAWriterWaitsForTheReader(t *testing.T) {
	r := serve(t, ServerOptions{}, nil)
	client, server := r.dial(ClientOptions{Timeout: time.Second})
	r.must(client.Write(numbered(1, mailboxRoom)))
	r.must(server.Write(numbered(1, mailboxRoom), numbered(2, mailboxRoom)))
	if err := client.Write(numbered(2, 0)); err == nil || !strings.Contains(err.Error(), "soTimeout") {
		t.Fatalf("a write that nobody reads got %v", err)
	}
	r.reads(server, 1)
}

func TestAFullMailboxHoldsTheSender(t *testing.T) {
	var m mailbox[int]
	impatient, cancel := context.WithCancel(t.Context())
	cancel()
	if first, second := m.put(impatient, 1, mailboxRoom), m.put(impatient, 2, 1); first != nil || second == nil {
		t.Fatalf("got %v and %v", first, second)
	}
	waiting := make(chan error)
	go func() { waiting <- m.put(t.Context(), 2, 1) }()
	m.end(io.EOF)
	if n, err := m.take(impatient); n != 1 || err != nil || !errors.Is(<-waiting, io.EOF) {
		t.Fatalf("got %d, %v", n, err)
	}
}

// imitate dials a server that answers as the test says.
func imitate(t *testing.T, o ClientOptions, handler http.HandlerFunc) (wire.Stream, error) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Dial(netip.MustParseAddrPort(server.Listener.Addr().String()), o)
}

func TestDialFollowsNoRedirect(t *testing.T) {
	_, err := imitate(t, ClientOptions{}, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		}
	})
	if err == nil || !strings.Contains(err.Error(), "302") {
		t.Fatalf("got %v", err)
	}
}

func TestClientReadsActiveMQsAnswers(t *testing.T) {
	var polls atomic.Int32
	client, err := imitate(t, ClientOptions{}, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			return
		}
		var answer []byte
		switch polls.Add(1) {
		case 1:
			answer = []byte("\x00\x00\x00\x07<null/>")
		case 2:
			w.WriteHeader(http.StatusRequestTimeout)
		case 3:
			answer, _ = encodeAnswer(numbered(1, 0))
		}
		_, _ = w.Write(answer)
	})
	r := &rig{T: t}
	r.must(err)
	r.reads(client, 1)
	r.fails(client, "EOF")
	r.must(client.Close())
}

func TestClientCompressesOnlyWhatItMay(t *testing.T) {
	for _, c := range []struct {
		offer string
		size  int
		want  string
	}{{"gzip", 5000, gzipType}, {"gzip", 0, ""}, {"", 5000, ""}} {
		kinds := make(chan string, 2)
		client, err := imitate(t, ClientOptions{Compress: true, MinCompressedSize: 4000}, func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set(gzipOffer, c.offer); r.Method == http.MethodPost {
				kinds <- r.Header.Get("Content-Type")
			} else if r.Method == http.MethodGet {
				<-r.Context().Done()
			}
		})
		r := &rig{T: t}
		r.must(err)
		r.must(errors.Join(client.Write(numbered(1, c.size)), client.Close()))
		if got := <-kinds; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
