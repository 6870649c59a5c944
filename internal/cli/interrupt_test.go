package cli

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestAnInterruptDoesNotWaitForTheWork(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := unlessInterrupted(ctx, func() (int, error) {
		interrupt()
		<-t.Context().Done()
		return 1, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestACrashInTheWorkIsAnError(t *testing.T) {
	if _, err := unlessInterrupted(t.Context(), func() (int, error) { panic("lost") }); err == nil || !strings.Contains(err.Error(), "bug in mqlint: lost") {
		t.Errorf("got %v", err)
	}
}
