// Package lazy puts off compiling regular expressions and decoding tables. A run
// uses few of the program's, and preparing them all would be most of its time.
package lazy

import (
	"regexp"
	"sync"
	"sync/atomic"
)

// Regexp has the methods of regexp.Regexp that the program uses.
type Regexp struct {
	expression string
	compiling  sync.Once
	pattern    *regexp.Regexp
	// earlier is the one that was declared before.
	earlier *Regexp
}

var latest atomic.Pointer[Regexp]

// CompileAll panics if any expression is faulty, so that a test can find it.
func CompileAll() (count int) {
	for r := latest.Load(); r != nil; r, count = r.earlier, count+1 {
		r.compiled()
	}
	return count
}

// MustCompile is for a package's variables. It panics at first use if the expression is faulty.
func MustCompile(expression string) *Regexp {
	r := &Regexp{expression: expression}
	r.earlier = latest.Swap(r)
	return r
}

func (r *Regexp) compiled() *regexp.Regexp {
	r.compiling.Do(func() { r.pattern = regexp.MustCompile(r.expression) })
	return r.pattern
}

func (r *Regexp) MatchString(s string) bool            { return r.compiled().MatchString(s) }
func (r *Regexp) FindString(s string) string           { return r.compiled().FindString(s) }
func (r *Regexp) FindStringIndex(s string) []int       { return r.compiled().FindStringIndex(s) }
func (r *Regexp) FindStringSubmatch(s string) []string { return r.compiled().FindStringSubmatch(s) }
func (r *Regexp) FindStringSubmatchIndex(s string) []int {
	return r.compiled().FindStringSubmatchIndex(s)
}

func (r *Regexp) FindAllString(s string, n int) []string { return r.compiled().FindAllString(s, n) }
func (r *Regexp) FindAllStringIndex(s string, n int) [][]int {
	return r.compiled().FindAllStringIndex(s, n)
}

func (r *Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return r.compiled().FindAllStringSubmatch(s, n)
}

func (r *Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(s, n)
}

func (r *Regexp) FindSubmatch(b []byte) [][]byte { return r.compiled().FindSubmatch(b) }
func (r *Regexp) FindAllSubmatch(b []byte, n int) [][][]byte {
	return r.compiled().FindAllSubmatch(b, n)
}

func (r *Regexp) ReplaceAllString(s, with string) string {
	return r.compiled().ReplaceAllString(s, with)
}

func (r *Regexp) ReplaceAllStringFunc(s string, with func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(s, with)
}
