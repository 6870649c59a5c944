package selector

import "fmt"

const maxNesting = 256

// parser follows the precedence of SelectorParser.jj. Unlike in SQL, NOT binds
// as tightly as a sign, so NOT a = 1 means (NOT a) = 1.
type parser struct {
	lexer    lexer
	token    token
	depth    int
	selector *Selector
}

func (p *parser) parse() (node, error) {
	p.advance()
	whole, err := p.disjunction()
	if err != nil {
		return nil, err
	}
	if p.token.kind != endToken {
		return nil, p.expected("an operator or the end of the selector")
	}
	root, err := whole.asCondition()
	return root.node, err
}

func (p *parser) advance() token {
	current := p.token
	p.token = p.lexer.next()
	return current
}

func (p *parser) accept(symbol string) bool {
	found := p.token.is(symbol)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) require(symbol string) error {
	if p.accept(symbol) {
		return nil
	}
	return p.expected(fmt.Sprintf("%q", symbol))
}

func (p *parser) quotedString() (string, error) {
	if p.token.kind != stringToken {
		return "", p.expected("a quoted string")
	}
	return p.advance().text, nil
}

func (p *parser) expected(what string) error {
	switch t := p.token; t.kind {
	case invalidToken:
		return errorAt(t.offset, "%s", t.text)
	case endToken:
		return errorAt(t.offset, "expected %s, but the selector ends", what)
	case stringToken:
		return errorAt(t.offset, "expected %s, but found a string", what)
	default:
		return errorAt(t.offset, "expected %s, but found %q", what, t.text)
	}
}

// nested parses what the token at offset opens, one level further down.
func (p *parser) nested(offset int, parse func() (expression, error)) (expression, error) {
	if p.depth == maxNesting {
		return expression{}, &Error{Offset: offset, Limit: true, Cause: fmt.Sprintf("the selector is nested deeper than the limit of %d levels", maxNesting)}
	}
	p.depth++
	defer func() { p.depth-- }()
	return parse()
}

func (p *parser) disjunction() (expression, error) { return p.junction("OR", p.conjunction) }
func (p *parser) conjunction() (expression, error) { return p.junction("AND", p.equality) }

func (p *parser) junction(keyword string, parseTerm func() (expression, error)) (expression, error) {
	term, err := parseTerm()
	if err != nil || !p.token.is(keyword) {
		return term, err
	}
	joined := &junction{decidedBy: keyword == "OR"}
	whole := expression{node: joined, offset: term.offset, condition: true}
	for {
		if term, err = term.asCondition(); err != nil {
			return expression{}, err
		}
		joined.terms = append(joined.terms, term.node)
		if !p.accept(keyword) {
			return whole, nil
		}
		if term, err = parseTerm(); err != nil {
			return expression{}, err
		}
	}
}

func (p *parser) sum() (expression, error)     { return p.arithmetic(p.product, "+", "-") }
func (p *parser) product() (expression, error) { return p.arithmetic(p.unary, "*", "/", "%") }

func (p *parser) arithmetic(parseTerm func() (expression, error), operators ...string) (expression, error) {
	left, err := parseTerm()
	for err == nil && p.token.is(operators...) {
		operator := p.advance().text
		var right expression
		right, err = parseTerm()
		left = left.computed(calculate(operator, right.node))
	}
	return left, err
}

func (p *parser) unary() (expression, error) {
	if !p.token.is("+", "-", "NOT") {
		return p.primary()
	}
	operator := p.advance()
	inner, err := p.nested(operator.offset, p.unary)
	if err != nil {
		return expression{}, err
	}
	switch operator.text {
	case "-":
		inner = inner.computed(negate)
	case "NOT":
		if inner, err = inner.asCondition(); err != nil {
			return expression{}, err
		}
		inner = inner.tested(not)
	}
	inner.offset = operator.offset
	return inner, nil
}

func (p *parser) primary() (expression, error) {
	t := p.token
	switch {
	case t.kind == identifierToken:
		p.advance()
		if p.accept("(") {
			return p.call(t)
		}
		return expression{node: identifier(t.text), offset: t.offset}, nil
	case t.kind == numberToken:
		number, err := numberLiteral(p.advance())
		return expression{node: literal{number}, offset: t.offset}, err
	case t.kind == stringToken:
		return expression{node: literal{stringOperand(p.advance().text)}, offset: t.offset}, nil
	case p.accept("TRUE"), p.accept("FALSE"):
		return expression{node: literal{boolOperand(t.text == "TRUE")}, offset: t.offset, condition: true}, nil
	case p.accept("NULL"):
		return expression{node: literal{unknown}, offset: t.offset, condition: true}, nil
	case p.accept("XPATH"), p.accept("XQUERY"):
		p.selector.unevaluable = true
		_, err := p.quotedString()
		return expression{node: opaque{}, offset: t.offset, condition: true}, err
	case p.accept("("):
		inner, err := p.nested(t.offset, p.disjunction)
		if err != nil {
			return expression{}, err
		}
		return inner, p.require(")")
	}
	return expression{}, p.expected("a value or an identifier")
}
