package scan

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mqlint/mqlint/parse/words"
)

// Parallel calls work for 0 to n-1 on all cores.
func Parallel(n int, work func(i int)) { Start(n, work).Finish() }

// Job is work that the other cores are at.
type Job struct {
	n       int
	work    func(i int)
	next    atomic.Int64
	workers sync.WaitGroup
}

// Start has work called for 0 to n-1 on all cores but the caller's. A single call starts no thread.
func Start(n int, work func(i int)) *Job {
	j := &Job{n: n, work: work}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		j.workers.Go(j.help)
	}
	return j
}

func (j *Job) help() {
	for i := int(j.next.Add(1)) - 1; i < j.n; i = int(j.next.Add(1)) - 1 {
		j.work(i)
	}
}

// Finish takes part in the rest of the work, and waits for its end.
func (j *Job) Finish() {
	j.help()
	j.workers.Wait()
}

// Holding returns the files that have one of the words, and searches on all cores if they are many.
func Holding(files []*File, sought ...string) []*File {
	const perCall = 64
	holding := slices.Clone(files)
	Parallel((len(files)+perCall-1)/perCall, func(call int) {
		for i := call * perCall; i < min((call+1)*perCall, len(files)); i++ {
			if !words.Any(files[i].Text, sought...) {
				holding[i] = nil
			}
		}
	})
	return slices.DeleteFunc(holding, func(f *File) bool { return f == nil })
}
