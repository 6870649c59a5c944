package java

import "slices"

// neverRollsBack reports whether all that a file does with a factory is in
// sight, and none of it makes the client redeliver. That takes a rollback, a
// recover, or a MessageListener that throws (ActiveMQMessageConsumer.dispatch).
func (s *summary) neverRollsBack(factory *object) bool {
	if s.mayRedeliver || slices.ContainsFunc(s.beans, func(b bean) bool { return b.object == factory }) {
		return false
	}
	used := false
	for _, o := range s.objects {
		if !o.comesFrom(factory) || o.role == viewRole {
			continue
		}
		if o.open || o.shared {
			return false
		}
		used = used || o.role == sessionRole
	}
	return used
}

func (o *object) comesFrom(factory *object) bool {
	for o != nil && o != factory {
		o = o.parent
	}
	return o != nil
}

// share notes that other code can use the object, though not to change its settings.
func (v value) share() {
	if v.object != nil {
		v.object.shared = true
	}
}

// shareFields does so for the fields that other classes can read, or that Lombok may give a getter.
func (r *reader) shareFields() {
	for _, f := range r.fields {
		if !f.has("private") || len(f.annotations) > 0 || r.hasGetters {
			f.value.share()
		}
	}
}
