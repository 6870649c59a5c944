package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progress shows a line on a terminal once work has taken a second, and takes
// it away before anything else is written.
type progress struct {
	mutex         sync.Mutex
	out           io.Writer
	timer         *time.Timer
	shown, closed bool
}

func (p *progress) start(out io.Writer, activity string, tick time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	began := time.Now()
	p.out = out
	p.timer = time.AfterFunc(tick, func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if !p.closed {
			p.shown = true
			fmt.Fprintf(out, "\rmqlint %s: working, %d s", activity, int(time.Since(began).Seconds()))
			p.timer.Reset(tick)
		}
	})
}

func (p *progress) stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.shown && !p.closed {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
	p.closed = true
}

// afterProgress is a writer that ends the progress line first.
type afterProgress struct {
	io.Writer
	progress *progress
}

func (w afterProgress) Write(b []byte) (int, error) {
	w.progress.stop()
	return w.Writer.Write(b)
}
