package selector

import "unicode/utf16"

// equality parses =, <> and IS NULL, which bind less tightly than the other tests.
func (p *parser) equality() (expression, error) {
	left, err := p.comparison()
	for err == nil {
		switch {
		case p.token.is("=", "<>"):
			left, err = p.equalTo(left)
		case p.accept("IS"):
			negated := p.accept("NOT")
			left, err = left.tested(equal(literal{unknown})).negatedIf(negated), p.require("NULL")
		default:
			return left, nil
		}
	}
	return expression{}, err
}

func (p *parser) equalTo(left expression) (expression, error) {
	negated := p.advance().text == "<>"
	if p.token.is("=") && !negated {
		return expression{}, errorAt(p.token.offset, "there is no == operator; write =")
	}
	first := p.token
	right, err := p.comparison()
	if err != nil {
		return expression{}, err
	}
	if err := checkEquatable(left, right); err != nil {
		return expression{}, err
	}
	if left.isIdentifier() && right.isIdentifier() && first.kind == identifierToken {
		p.selector.bareWords = append(p.selector.bareWords, Word{Name: first.text, Offset: first.offset})
	}
	return left.tested(equal(right.node)).negatedIf(negated), nil
}

func (p *parser) comparison() (expression, error) {
	left, err := p.sum()
	for err == nil {
		negated := p.accept("NOT")
		switch {
		case p.accept("BETWEEN"):
			left, err = p.between(left, negated)
		case p.accept("IN"):
			left, err = p.in(left, negated)
		case p.accept("LIKE"):
			left, err = p.like(left, negated)
		case negated:
			err = p.expected("BETWEEN, IN or LIKE after NOT")
		case p.token.is("<", "<=", ">", ">="):
			left, err = p.ordering(left)
		default:
			return left, nil
		}
	}
	return expression{}, err
}

func (p *parser) ordering(left expression) (expression, error) {
	operator := p.advance().text
	right, err := p.sum()
	if err != nil {
		return expression{}, err
	}
	return left.tested(ordered(operator, right.node)), checkOrderable(operator, left, right)
}

func (p *parser) between(left expression, negated bool) (expression, error) {
	low, err := p.sum()
	if err != nil {
		return expression{}, err
	}
	if err := p.require("AND"); err != nil {
		return expression{}, err
	}
	high, err := p.sum()
	if err != nil {
		return expression{}, err
	}
	if err := checkOrderable("BETWEEN", left, low, high); err != nil {
		return expression{}, err
	}
	if negated {
		return left.tested(outside(low.node, high.node)), nil
	}
	test := &rangeTest{subject: left.node, low: ordered(">=", low.node), high: ordered("<=", high.node)}
	return expression{node: test, offset: left.offset, condition: true}, nil
}

func (p *parser) in(left expression, negated bool) (expression, error) {
	if !left.isIdentifier() {
		return expression{}, errorAt(left.offset, "IN needs an identifier on its left")
	}
	if err := p.require("("); err != nil {
		return expression{}, err
	}
	members := map[string]bool{}
	for more := true; more; more = p.accept(",") {
		member, err := p.quotedString()
		if err != nil {
			return expression{}, err
		}
		members[member] = true
	}
	return left.tested(memberOf(members)).negatedIf(negated), p.require(")")
}

func (p *parser) like(left expression, negated bool) (expression, error) {
	pattern, err := p.quotedString()
	if err != nil {
		return expression{}, err
	}
	escape := noEscape
	if p.accept("ESCAPE") {
		offset := p.token.offset
		text, err := p.quotedString()
		if err != nil {
			return expression{}, err
		}
		characters := []rune(text)
		if len(utf16.Encode(characters)) != 1 {
			return expression{}, errorAt(offset, "ESCAPE takes exactly one character, no higher than U+FFFF")
		}
		escape = characters[0]
	}
	return left.tested(like(compileLike(pattern, escape))).negatedIf(negated), nil
}
