package lazy

import (
	"strings"
	"sync"
)

// Each is sync.OnceValue for each key. Callers that race may compute twice, and all get the first answer.
func Each[Key comparable, Answer any](compute func(Key) Answer) func(Key) Answer {
	return (&memo[Key, Answer]{compute: compute}).answer
}

type memo[Key comparable, Answer any] struct {
	compute func(Key) Answer
	mutex   sync.RWMutex
	answers map[Key]Answer
}

func (m *memo[Key, Answer]) answer(key Key) Answer {
	m.mutex.RLock()
	answer, known := m.answers[key]
	m.mutex.RUnlock()
	if known {
		return answer
	}
	answer = m.compute(key)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if first, raced := m.answers[key]; raced {
		return first
	}
	if m.answers == nil {
		m.answers = map[Key]Answer{}
	}
	m.answers[key] = answer
	return answer
}

// Record searches a table without decoding it. Each record follows a marker and starts with its
// name, by which they are sorted. It returns the one of a name up to the next marker, or "".
func Record(table, marker, name string) string {
	// Whatever marker starts before low or from high on is not the one.
	for low, high := 0, len(table); low < high; {
		middle := (low + high) / 2
		next := strings.Index(table[middle:min(high+len(marker)-1, len(table))], marker)
		if next < 0 {
			high = middle
			continue
		}
		record := table[middle+next+len(marker):]
		own := record
		if end := strings.IndexFunc(record, endsName); end >= 0 {
			own = record[:end]
		}
		switch {
		case record != "" && own == name:
			record, _, _ = strings.Cut(record, marker)
			return record
		case record != "" && own < name:
			low = middle + next + 1
		default:
			high = middle
		}
	}
	return ""
}

func endsName(r rune) bool { return r == '\t' || r == '\r' || r == '\n' }
