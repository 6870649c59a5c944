package report

import (
	"testing"

	"github.com/mqlint/mqlint/parse/source"
)

func TestPlaceCannotStartAWorkflowCommand(t *testing.T) {
	if got := Place(source.NewFile("::error::x.xml", "", nil).Span(0, 0)); got != "./::error::x.xml:1:1" {
		t.Errorf("got %q", got)
	}
}
