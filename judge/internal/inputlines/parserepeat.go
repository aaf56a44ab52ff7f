package inputlines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (d *Description) addRepeat(words []string) error {
	if len(words) == 0 {
		return errors.New("usage: input repeat COUNT [distinct] [FIELD...]")
	}
	repetition, err := d.parseRepetition(words[0])
	if err != nil {
		return err
	}
	repetition.distinct = len(words) > 1 && words[1] == "distinct"
	if repetition.distinct {
		words = words[1:]
	}
	if err := d.begin(repetition); err != nil {
		return err
	}
	if len(words) == 1 {
		return nil // without fields, the lines that follow are repeated
	}
	return d.endWithFields(words[1:])
}

// parseRepetition reads the count of a repeat, or the range of it.
func (d *Description) parseRepetition(count string) (*node, error) {
	span := &field{name: "the repeat"}
	if err := d.parseLength(span, count); err != nil {
		return nil, err
	}
	switch {
	case span.length == nil:
		return nil, errors.New("the count is empty")
	case span.maxLength == nil:
		return &node{count: span.length}, nil
	case len(d.open) > 0:
		return nil, errors.New("a repeat with a range runs until the input ends, so it cannot be inside another")
	case span.length.isConstant() && span.maxLength.isConstant() && span.length.at(nil) > span.maxLength.at(nil):
		return nil, fmt.Errorf("the range is empty: %s is above %s", span.length.text, span.maxLength.text)
	}
	span.slot = d.newSlot(span)
	return &node{count: span.length, span: span}, nil
}

// openEnded returns the repetition that runs until the input ends, or nil.
func (d *Description) openEnded() *node {
	if i := slices.IndexFunc(d.nodes, func(n *node) bool { return n.span != nil }); i >= 0 {
		return d.nodes[i]
	}
	return nil
}

// addClosing adds the only line that can follow an open-ended repetition.
func (d *Description) addClosing(repetition *node, words []string) error {
	isOther := func(word string) bool { return word == "or" || !literalSyntax().MatchString(word) }
	if slices.Equal(words, []string{"end"}) {
		return errors.New("there is no repeat to end")
	}
	if repetition.closing != "" || slices.ContainsFunc(words, isOther) || d.checkLiterals(words, false) != nil {
		return errors.New("a repeat with a range runs until the input ends: " +
			"only one line of literals, such as 0 0, can follow it")
	}
	repetition.closing = strings.Join(words, " ")
	return d.addFields(words)
}
