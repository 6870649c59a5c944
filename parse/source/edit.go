package source

// Change is a set of edits that belong together. When one of them cannot be
// made, the whole change is impossible and holds no edits.
type Change struct {
	edits   []Edit
	refusal string
}

// Do returns the change that makes the given edits.
func Do(edits ...Edit) Change { return Change{edits: edits} }

// Refuse returns a change that cannot be made, for the given reason.
func Refuse(reason string) Change { return Change{refusal: reason} }

// And returns the change that does c and then all the others. Insertions at
// one place keep their order.
func (c Change) And(others ...Change) Change {
	all := Change{edits: append([]Edit(nil), c.edits...), refusal: c.refusal}
	for _, other := range others {
		if all.refusal == "" {
			all.refusal = other.refusal
		}
		all.edits = append(all.edits, other.edits...)
	}
	if all.refusal != "" {
		all.edits = nil
	}
	return all
}

// Edits returns the edits, or none when the change cannot be made.
func (c Change) Edits() []Edit { return c.edits }

// Refusal says why the change cannot be made, or is empty.
func (c Change) Refusal() string { return c.refusal }

const (
	notEditable = "the value is not written in a form that can be edited in place"
	splitValue  = "the text to change is put together from several places"
)

// Insert adds plain text at an offset. At the edge of a placeholder it writes
// beside the rest of t: an option added to tcp://${host}:${port} does not
// become part of the port.
func (t Text) Insert(offset int, plain string) Change {
	homeDepth := t.home().depth()
	var best *piece
	for _, p := range t.Slice(offset, offset).pieces {
		depth := p.layer.depth()
		if depth >= homeDepth && (best == nil || depth < best.layer.depth()) {
			best = &p
		}
	}
	if best == nil {
		return Refuse(notEditable)
	}
	return best.write(plain)
}

// Append adds plain text at the end.
func (t Text) Append(plain string) Change { return t.Insert(t.Len(), plain) }

// Replace changes the text to plain. What the two share at either end is left
// as it is written.
func (t Text) Replace(plain string) Change {
	start, end := 0, t.Len()
	for start < end && plain != "" && t.value[start] == plain[0] && plain[0] < 0x80 {
		start, plain = start+1, plain[1:]
	}
	for start < end && plain != "" && t.value[end-1] == plain[len(plain)-1] && t.value[end-1] < 0x80 {
		end, plain = end-1, plain[:len(plain)-1]
	}
	switch {
	case start == end && plain == "":
		return Change{}
	case start == end:
		return t.Insert(start, plain)
	}
	return t.Slice(start, end).overwrite(plain)
}

// Delete removes the text.
func (t Text) Delete() Change { return t.overwrite("") }

func (t Text) overwrite(plain string) Change {
	var change Change
	home := t.home()
	for _, p := range t.pieces {
		switch {
		case p.end == p.start:
		case p.layer != home || p.kind == unknown:
			return Refuse(splitValue)
		default:
			change = change.And(p.write(plain))
			plain = ""
		}
	}
	return change
}

func (p *piece) write(plain string) Change {
	if p.escape == nil || !p.from.Valid() {
		return Refuse(notEditable)
	}
	written, ok := p.escape(plain)
	if !ok {
		return Refuse(notEditable)
	}
	return Do(Edit{At: p.from, New: written})
}
