package activemq

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/runtime/loopback"
)

// jvm is one running driver.
type jvm struct {
	ctx      context.Context
	requests io.Writer
	answers  *bufio.Reader
	kill     context.CancelCauseFunc
	// gone is closed when the process has ended and its folder is removed. The
	// fields below may be read from then on.
	gone     chan struct{}
	log      tail
	ended    error
	clearing error
}

// launch starts a driver in a folder of its own. Unless it fails, it calls
// release once the process and the folder are gone.
func (e *Engine) launch(ctx context.Context, s *setup, release func()) (*jvm, error) {
	driver, err := e.driver.get(ctx, e.buildDriver)
	if err != nil {
		return nil, err
	}
	flags := []string{"-Dorg.apache.activemq.BROKER_BIND_URL=" + s.defaultURL}
	if s.tls {
		keyStore, err := e.keyStore.get(ctx, e.buildKeyStore)
		if err != nil {
			return nil, err
		}
		for _, store := range []string{"-Djavax.net.ssl.keyStore", "-Djavax.net.ssl.trustStore"} {
			flags = append(flags, store+"="+keyStore, store+"Password="+keyStorePassword)
		}
	}
	dir, err := os.MkdirTemp(e.dir, "stage-")
	if err != nil {
		return nil, err
	}
	j, err := e.startJVM(ctx, dir, driver, flags, release)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting Java: %w", err), os.RemoveAll(dir))
	}
	return j, nil
}

var driverFlags = []string{
	"-Xmx512m", "-Xms32m", "-Xss512k", "-XX:+ExitOnOutOfMemoryError",
	"-Djava.net.preferIPv4Stack=true", "-Djava.awt.headless=true", "-Duser.language=en",
	"-Djava.io.tmpdir=.", "-Djdk.net.hosts.file=hosts", "-Djavax.xml.accessExternalDTD=",
	// Without these, IdGenerator opens a socket on every interface to draw a number.
	"-Dactivemq.idgenerator.hostname=localhost", "-Dactivemq.idgenerator.localport=1",
	"-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
}

func (e *Engine) startJVM(ctx context.Context, dir, driver string, flags []string, release func()) (*jvm, error) {
	// With a hosts file Java asks no name server, whatever name it meets.
	hostname, _ := os.Hostname()
	if err := os.WriteFile(filepath.Join(dir, "hosts"), []byte(loopback.Host+" localhost "+hostname+"\n"), 0o600); err != nil {
		return nil, err
	}
	j := &jvm{gone: make(chan struct{})}
	j.ctx, j.kill = context.WithCancelCause(ctx)
	cmd := command(j.ctx, dir, append([]string{driver}, e.library.classPath...), string(e.jdk),
		slices.Concat(quickStart, driverFlags, flags, []string{"Driver"}))
	cmd.Stderr = &j.log
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	j.requests, j.answers = requests, bufio.NewReader(answers)
	go func() {
		err := cmd.Wait()
		if j.ended = context.Cause(j.ctx); j.ended == nil {
			j.ended = errors.Join(errors.New("ActiveMQ's JVM ended"), err, errors.New(strings.TrimSpace(string(j.log))))
		}
		j.clearing = os.RemoveAll(dir)
		release()
		close(j.gone)
	}()
	return j, nil
}

// stop kills the process: its stores are thrown away, so nothing is gained by
// shutting brokers down.
func (j *jvm) stop() error {
	j.kill(errors.New("the stage is closed"))
	<-j.gone
	return j.clearing
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const kept = 2000
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(p), nil
}
