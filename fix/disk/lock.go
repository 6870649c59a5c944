package disk

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

var errBusy = errors.New("locked by another process")

// locks are the folders that this run may write in.
type locks struct {
	unlocks []func()
	// failed has the folders that cannot be locked at all.
	failed map[string]error
}

func (l *locks) release() {
	for _, unlock := range l.unlocks {
		unlock()
	}
}

// lockAll holds no lock while it waits, so two runs cannot wait for each other,
// under whatever names they know the folders.
func lockAll(ctx context.Context, folders []string, waiting func(folder string)) (*locks, error) {
	const pause, patience = 20 * time.Millisecond, time.Second
	slices.Sort(folders)
	folders = slices.Compact(folders)
	for began := time.Now(); ctx.Err() == nil; time.Sleep(rand.N(pause)) {
		l, busy := tryLockAll(folders)
		if busy == "" {
			return l, nil
		}
		if waiting != nil && time.Since(began) > patience {
			waiting(busy)
			waiting = nil
		}
	}
	return nil, ctx.Err()
}

func tryLockAll(folders []string) (l *locks, busy string) {
	l = &locks{failed: map[string]error{}}
	for i, folder := range folders {
		switch unlock, err := tryLock(folder); {
		case err == nil:
			l.unlocks = append(l.unlocks, unlock)
		case errors.Is(err, errors.ErrUnsupported):
			// Without locks, the comparison before the renames is the only guard.
		case !errors.Is(err, errBusy):
			l.failed[folder] = err
		case !slices.ContainsFunc(folders[:i], func(held string) bool { return sameFolder(held, folder) }):
			l.release()
			return nil, folder
		}
	}
	return l, ""
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
