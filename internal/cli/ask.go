package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/mqlint/mqlint/fix"
	"github.com/mqlint/mqlint/internal/report"
)

var answers = map[string]fix.Answer{"y": fix.Yes, "yes": fix.Yes, "n": fix.No, "no": fix.No, "a": fix.All, "d": fix.SkipRule, "q": fix.Quit}

const answerHelp = `y - apply this fix
n - leave it
a - apply this fix, and the rest as --suggested would
d - leave this fix and the others of its rule
q - leave this fix and the rest, and write those accepted
Ctrl-C writes nothing.
`

// person asks on standard error, so that standard output keeps to its format.
func (t *terminal) person(ctx context.Context) *fix.Person {
	lines := readLines(ctx, t.stdin)
	return &fix.Person{Ask: func(q fix.Question) (fix.Answer, error) {
		report.Question(t.stderr, q, t.palette)
		for _, e := range q.Files {
			report.Diff(t.stderr, e.TextDiff(), t.palette, true)
		}
		for {
			fmt.Fprintf(t.stderr, "(%d left) Apply this fix [y,n,a,d,q,?]? ", q.Left)
			select {
			case <-ctx.Done():
				fmt.Fprintln(t.stderr)
				return 0, ctx.Err()
			case line, more := <-lines:
				fmt.Fprintln(t.stderr)
				if !more {
					return fix.Quit, nil
				}
				if answer, valid := answers[strings.ToLower(strings.TrimSpace(line))]; valid {
					return answer, nil
				}
				fmt.Fprint(t.stderr, answerHelp)
			}
		}
	}}
}

// readLines reads on a goroutine, as a read from a terminal cannot be interrupted.
func readLines(ctx context.Context, input io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(input); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}
