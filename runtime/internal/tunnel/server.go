package tunnel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/internal/wire"
)

const (
	headerTime    = 15 * time.Second
	largestHeader = 16 << 10
	// graceTime is how long the end of a session waits for a client that is about to act.
	graceTime = 250 * time.Millisecond
	methods   = "GET, HEAD, POST, OPTIONS"
)

// ServerOptions are the limits of a listener. Zero means no limit.
type ServerOptions struct {
	// MaxFrameSize bounds the XML of a command, as sent and inflated.
	MaxFrameSize   int64
	MaxConnections int
	// Inactivity is how long a client may go without a request.
	Inactivity time.Duration
	// Report is told why a request or a client was refused, unless a stream's Read
	// tells it. It may be nil, and must not block.
	Report func(error)
}

type server struct {
	ServerOptions
	accept func(wire.Stream)
	http   http.Server
	// running counts the listener and its connections.
	running sync.WaitGroup

	mu sync.Mutex
	// sessions is nil once the server is closed. open counts those that have not ended.
	sessions map[string]*session
	open     int
}

// Serve answers the tunnel's requests on l, and gives each new session to accept,
// which must not block. Closing the result closes l and ends every session.
func Serve(l net.Listener, o ServerOptions, accept func(wire.Stream)) io.Closer {
	if o.Report == nil {
		o.Report = func(error) {}
	}
	s := &server{ServerOptions: o, accept: accept, sessions: map[string]*session{}}
	s.http = http.Server{
		Handler: s, ReadHeaderTimeout: headerTime, MaxHeaderBytes: largestHeader,
		ErrorLog: log.New(reporter(o.Report), "", 0),
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				s.running.Add(1)
			case http.StateClosed:
				s.running.Done()
			default:
			}
		},
	}
	s.running.Go(func() {
		if err := s.http.Serve(l); !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, net.ErrClosed) {
			s.Report(err)
		}
	})
	return s
}

// reporter passes on what net/http logs, such as a failed TLS handshake.
type reporter func(error)

func (report reporter) Write(line []byte) (int, error) {
	report(errors.New(strings.TrimSpace(strings.TrimPrefix(string(line), "http: "))))
	return len(line), nil
}

// Close gives clients a moment to fetch what was written to them.
func (s *server) Close() error {
	s.mu.Lock()
	sessions := slices.Collect(maps.Values(s.sessions))
	s.mu.Unlock()
	grace, cancel := context.WithTimeout(context.Background(), graceTime)
	defer cancel()
	for _, session := range sessions {
		session.outbox.drain(grace)
	}

	s.mu.Lock()
	sessions, s.sessions = slices.Collect(maps.Values(s.sessions)), nil
	s.mu.Unlock()
	for _, session := range sessions {
		session.drop(net.ErrClosed)
	}
	// The last answers may be on their way. What is left after that is cut off.
	_ = s.http.Shutdown(grace)
	err := s.http.Close()
	s.running.Wait()
	return err
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id := r.Header.Get(sessionHeader)
	switch {
	case r.Method == http.MethodOptions:
		w.Header().Set(gzipOffer, "gzip")
		w.Header().Set("Allow", methods)
	case r.Method != http.MethodHead && r.Method != http.MethodGet && r.Method != http.MethodPost:
		w.Header().Set("Allow", methods)
		s.refuse(w, http.StatusMethodNotAllowed, fmt.Errorf("the tunnel has no method %.20q", r.Method))
	case id == "":
		s.refuse(w, http.StatusBadRequest, errors.New("the request has no clientID header, so it is not from an ActiveMQ client"))
	case r.Method == http.MethodHead:
		s.greet(w, id)
	default:
		s.mu.Lock()
		session := s.sessions[id]
		s.mu.Unlock()
		if session == nil {
			gone(w, r)
			return
		}
		defer session.attend()()
		if r.Method == http.MethodGet {
			s.poll(w, r, session)
		} else {
			s.post(w, r, session)
		}
	}
}

func (s *server) refuse(w http.ResponseWriter, status int, why error) {
	s.Report(why)
	http.Error(w, why.Error(), status)
}

// gone answers for a session that is over. A goodbye is still welcome, or the
// close of a Java connection would throw.
func gone(w http.ResponseWriter, r *http.Request) {
	const largestGoodbye = 1 << 10
	// What cannot be read or decoded is no goodbye.
	body, _ := readBody(r.Body, r.ContentLength, isCompressed(r), largestGoodbye)
	command, _ := decode(body)
	if _, goodbye := command.(*wire.ShutdownInfo); !goodbye {
		sayGone(w)
	}
}

func sayGone(w http.ResponseWriter) {
	http.Error(w, "this clientID has no session", http.StatusGone)
}

func isCompressed(r *http.Request) bool { return r.Header.Get("Content-Type") == gzipType }

func (s *server) greet(w http.ResponseWriter, id string) {
	session := &session{inactivity: s.Inactivity}
	locked := func(change func()) func() {
		return sync.OnceFunc(func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			change()
		})
	}
	session.release = locked(func() { s.open-- })
	session.forget = locked(func() { delete(s.sessions, id) })
	if status, err := s.admit(id, session); err != nil {
		s.refuse(w, status, err)
		return
	}
	defer session.attend()()
	s.accept(session)
}

func (s *server) admit(id string, session *session) (status int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.sessions == nil:
		return http.StatusServiceUnavailable, errors.New("the broker is stopping")
	case s.sessions[id] != nil:
		return http.StatusBadRequest, fmt.Errorf("the clientID %.80q has a session already", id)
	case s.MaxConnections > 0 && s.open >= s.MaxConnections:
		return http.StatusServiceUnavailable, fmt.Errorf("the limit of %d connections is reached (maximumConnections)", s.MaxConnections)
	}
	s.sessions[id] = session
	s.open++
	return http.StatusOK, nil
}

// poll answers with the next command, or with a keep-alive as a broker's
// HttpInactivityMonitor does, which a Java client counts on.
func (s *server) poll(w http.ResponseWriter, r *http.Request, session *session) {
	patience := keepAliveTime
	if s.Inactivity > 0 {
		patience = min(patience, s.Inactivity/3)
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	answer, err := session.outbox.take(ctx)
	if r.Context().Err() != nil {
		// No client goes on after it has broken off a poll.
		session.drop(io.EOF)
		return
	}
	if errors.Is(err, context.DeadlineExceeded) {
		answer, err = encodeAnswer(&wire.KeepAlive{})
	}
	if err != nil {
		if session.hasLeft() {
			// A Java client that is not yet done with stopping would see a failure.
			select {
			case <-r.Context().Done():
			case <-time.After(graceTime):
			}
		}
		session.drop(err)
		sayGone(w)
		return
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		answer = compress(answer)
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(answer)))
	if err := s.send(w, answer); err != nil {
		session.drop(err)
	}
}

// send gives up on a client that takes nothing for too long.
func (s *server) send(w http.ResponseWriter, answer []byte) error {
	control := http.NewResponseController(w)
	for part := range slices.Chunk(answer, mailboxRoom) {
		if err := control.SetWriteDeadline(deadline(s.Inactivity)); err != nil {
			return err
		}
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return control.Flush()
}

func deadline(patience time.Duration) time.Time {
	if patience <= 0 {
		return time.Time{}
	}
	return time.Now().Add(patience)
}

// post answers once the command has its place in the order, so a client waits
// while the broker does not read.
func (s *server) post(w http.ResponseWriter, r *http.Request, session *session) {
	if r.Header.Get(closeHeader) != "" {
		session.drop(io.EOF)
		return
	}
	session.posting.Lock()
	defer session.posting.Unlock()
	body, err := readBody(watched{r.Body, http.NewResponseController(w), s.Inactivity}, r.ContentLength, isCompressed(r), s.MaxFrameSize)
	var command wire.Command
	if err == nil {
		command, err = decode(body)
	}
	if err != nil {
		session.drop(err)
		status := http.StatusBadRequest
		if _, tooLarge := errors.AsType[sizeError](err); tooLarge {
			status = http.StatusRequestEntityTooLarge
		}
		// Or net/http would wait for the rest of the body before it answers.
		w.Header().Set("Connection", "close")
		http.Error(w, err.Error(), status)
		return
	}
	if _, idle := command.(*wire.KeepAlive); idle {
		return
	}
	_, goodbye := command.(*wire.ShutdownInfo)
	switch err := session.inbox.put(r.Context(), command, len(body)); {
	case goodbye:
		session.leave()
	case errors.Is(err, context.Canceled):
		session.drop(io.EOF)
	case err != nil:
		sayGone(w)
	}
}

// watched reads a body with a deadline that each byte moves on.
type watched struct {
	body     io.Reader
	control  *http.ResponseController
	patience time.Duration
}

func (w watched) Read(p []byte) (int, error) {
	if err := w.control.SetReadDeadline(deadline(w.patience)); err != nil {
		return 0, err
	}
	n, err := w.body.Read(p)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = silentFor(w.patience)
	}
	return n, err
}
