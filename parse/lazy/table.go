package lazy

import (
	"sort"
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
	from := func(offset int) (record, name string) {
		_, record, _ = strings.Cut(table[offset:], marker)
		if end := strings.IndexAny(record, "\t\r\n"); end >= 0 {
			return record, record[:end]
		}
		return record, record
	}
	record, found := from(sort.Search(len(table), func(offset int) bool {
		record, next := from(offset)
		return record == "" || next >= name
	}))
	if found != name {
		return ""
	}
	record, _, _ = strings.Cut(record, marker)
	return record
}
