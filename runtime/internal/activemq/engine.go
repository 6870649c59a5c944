// Package activemq runs scenarios on real ActiveMQ, one JVM a stage. It hands
// ActiveMQ the user's own XML elements and URLs, pruned to the messaging parts
// and moved to loopback, so that a mistake in reading them shows.
package activemq

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/mqlint/mqlint/runtime/internal/stage"
	"github.com/mqlint/mqlint/runtime/jvm"
)

// Options says where ActiveMQ and Java are.
type Options struct {
	// Home is an ActiveMQ installation, or a folder of jars.
	Home string
	// ClassPath has entries with the platform's separator; "dir/*" is every jar
	// in dir.
	ClassPath string
	// Java is a JDK or its java program. The default is JAVA_HOME, then PATH.
	Java string
}

// Engine opens stages on real ActiveMQ. It is safe for concurrent use.
type Engine struct {
	jdk     jvm.JDK
	library library
	dir     string

	// closing ends every stage, and running counts those not yet cleared away.
	closing context.Context
	close   context.CancelFunc
	running sync.WaitGroup
	mu      sync.Mutex

	driver, keyStore artifact
}

var errClosed = errors.New("the ActiveMQ engine is closed")

// New finds Java and ActiveMQ. The caller must Close the engine.
func New(o Options) (*Engine, error) {
	library, err := findLibrary(o)
	if err != nil {
		return nil, err
	}
	jdk, err := jvm.Find(o.Java)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "mqlint-activemq-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for ActiveMQ: %w", err)
	}
	e := &Engine{jdk: jdk, library: library, dir: dir}
	e.closing, e.close = context.WithCancel(context.Background())
	return e, nil
}

// Version returns ActiveMQ's version, or "" when its jar does not say.
func (e *Engine) Version() string { return e.library.version }

// Close ends the stages that are still open and removes the engine's files.
func (e *Engine) Close() error {
	e.mu.Lock()
	e.close()
	e.mu.Unlock()
	e.running.Wait()
	return os.RemoveAll(e.dir)
}

func (e *Engine) Open(ctx context.Context, plan *stage.Plan, trace stage.Trace) (stage.Stage, error) {
	ctx, leave, err := e.enter(ctx)
	if err != nil {
		return nil, err
	}
	addresses := newAddressBook(plan)
	release := func() {
		addresses.release()
		leave()
	}
	setup, err := newSetup(plan, addresses)
	if err != nil {
		release()
		return nil, err
	}
	jvm, err := e.launch(ctx, setup, release)
	if err != nil {
		release()
		return nil, err
	}
	s := &realStage{plan: plan, setup: setup, addresses: addresses, jvm: jvm, trace: trace, library: e.library}
	if s.begin(); s.err != nil {
		return nil, s.Close()
	}
	return s, nil
}

// enter returns a context that also ends with the engine. Close waits for leave.
func (e *Engine) enter(ctx context.Context) (_ context.Context, leave func(), _ error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closing.Err() != nil {
		return nil, nil, errClosed
	}
	e.running.Add(1)
	ctx, cancel := context.WithCancelCause(ctx)
	unlink := context.AfterFunc(e.closing, func() { cancel(errClosed) })
	return ctx, func() {
		unlink()
		cancel(nil)
		e.running.Done()
	}, nil
}

// artifact is a file that is made when it is first needed.
type artifact struct {
	mu   sync.Mutex
	path string
	err  error
}

func (a *artifact) get(ctx context.Context, build func(context.Context) (string, error)) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.path == "" && a.err == nil {
		path, err := build(ctx)
		if ctx.Err() != nil {
			// Another caller may still want it.
			return "", context.Cause(ctx)
		}
		a.path, a.err = path, err
	}
	return a.path, a.err
}
