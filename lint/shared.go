package lint

import "github.com/mqlint/mqlint/parse/model"

// Shared is something that several rules need to know of a model. It is worked out once for them all.
type Shared[Answer any] struct{ Find func(*model.Model) Answer }

// In returns the answer for the model of a pass. Rules must not change it.
func (s *Shared[Answer]) In(p *Pass) Answer {
	answer, known := p.shared[s].(Answer)
	if !known {
		answer = s.Find(p.Model)
		p.shared[s] = answer
	}
	return answer
}
