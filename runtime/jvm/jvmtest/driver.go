package jvmtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mqlint/mqlint/runtime/jvm"
)

// Driver is a running program that answers through Requests.serve.
type Driver struct {
	process *exec.Cmd

	mutex    sync.Mutex
	requests io.WriteCloser
	waiting  []chan []string // by request id
}

// Serve starts a small JVM. args are as for Command.
func (p *Program) Serve(args ...string) (*Driver, error) {
	d := &Driver{process: p.Command(slices.Concat([]string{"-Xmx512m"}, jvm.QuickStart, args)...)}
	var err error
	if d.requests, err = d.process.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := d.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	go d.route(answers)
	return d, d.process.Start()
}

func (d *Driver) route(answers io.Reader) {
	lines := bufio.NewScanner(answers)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		fields := strings.Split(lines.Text(), " ")
		for i := range fields {
			fields[i], _ = url.QueryUnescape(fields[i])
		}
		if id, err := strconv.Atoi(fields[0]); err == nil {
			d.mutex.Lock()
			d.waiting[id] <- fields[1:]
			d.mutex.Unlock()
		}
	}
}

// Call makes one request, and may run beside others.
func (d *Driver) Call(verb string, args ...string) ([]string, error) {
	line := verb
	for _, arg := range args {
		line += " " + url.QueryEscape(arg)
	}
	answer := make(chan []string, 1)
	d.mutex.Lock()
	_, err := fmt.Fprintln(d.requests, len(d.waiting), line)
	d.waiting = append(d.waiting, answer)
	d.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case fields := <-answer:
		if fields[0] != "ok" {
			return nil, errors.New(fields[1])
		}
		return fields[1:], nil
	case <-time.After(time.Minute):
		return nil, fmt.Errorf("%s had no answer in a minute", verb)
	}
}

// Stop closes the driver's input, on which it halts. It does nothing on nil.
func (d *Driver) Stop() {
	if d != nil {
		_ = d.requests.Close()
		_ = d.process.Wait()
	}
}
