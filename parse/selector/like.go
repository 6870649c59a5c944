package selector

// Negative runes cannot occur in text, so they are free to act as markers.
const (
	noEscape rune = -1 - iota
	anyOne
	anyRun
)

type likePattern []rune

// compileLike keeps an escape character's usual meaning unless a wildcard or
// another escape character follows it.
func compileLike(text string, escape rune) likePattern {
	var pattern likePattern
	source := []rune(text)
	for i := 0; i < len(source); i++ {
		r := source[i]
		switch {
		case r == escape && i+1 < len(source) && (source[i+1] == '%' || source[i+1] == '_' || source[i+1] == escape):
			i++
			r = source[i]
		case r == '%':
			r = anyRun
		case r == '_':
			r = anyOne
		}
		pattern = append(pattern, r)
	}
	return pattern
}

// matches retries only from the latest %, so the work is at most the product of
// the two lengths.
func (p likePattern) matches(text []rune) bool {
	inPattern, inText := 0, 0
	afterRun, runEnd := -1, 0
	for inText < len(text) {
		switch more := inPattern < len(p); {
		case more && p[inPattern] == anyRun:
			inPattern++
			afterRun, runEnd = inPattern, inText
		case more && (p[inPattern] == anyOne || p[inPattern] == text[inText]):
			inPattern++
			inText++
		case afterRun >= 0:
			runEnd++
			inPattern, inText = afterRun, runEnd
		default:
			return false
		}
	}
	for inPattern < len(p) && p[inPattern] == anyRun {
		inPattern++
	}
	return inPattern == len(p)
}

func like(pattern likePattern) step {
	return func(_ *evaluation, value operand) operand {
		if value.Kind == Null {
			return unknown
		}
		return boolOperand(value.Kind == String && pattern.matches([]rune(value.String)))
	}
}
