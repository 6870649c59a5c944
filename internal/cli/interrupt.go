package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

// interruptible lets a command clean up after Ctrl-C before it ends.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// unlessInterrupted does not wait for work once Ctrl-C is pressed, so the work must
// leave nothing to clean up.
func unlessInterrupted[Result any](ctx context.Context, work func() (Result, error)) (Result, error) {
	type outcome struct {
		result Result
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("crashed, which is a bug in mqlint: %v\n%s", cause, debug.Stack())
			}
			done <- o
		}()
		o.result, o.err = work()
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
		return *new(Result), ctx.Err()
	}
}
