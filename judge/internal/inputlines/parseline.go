package inputlines

import (
	"errors"
	"fmt"
	"slices"
)

// addFields adds one line of input.
func (d *Description) addFields(words []string) error {
	for i, word := range words {
		if literalSyntax().MatchString(word) {
			d.addField(newLiteral(word))
			continue
		}
		f, rows, err := d.parseField(word)
		if err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
		switch {
		case rows != nil && (len(words) > 1 || d.inForm()):
			return fmt.Errorf("%s: a grid needs an input line to itself", word)
		case f.mustEndLine() && i < len(words)-1:
			return fmt.Errorf("%s: an array whose length varies, "+
				"or a string that may be empty, must end its line", word)
		case d.isTaken(f.name):
			return fmt.Errorf("%s: the name is taken", word)
		case rows != nil:
			if err := d.addGrid(f, rows); err != nil {
				return fmt.Errorf("%s: %w", word, err)
			}
			return nil
		}
		d.addField(f)
	}
	d.endLine()
	return nil
}

// addGrid adds a grid as a repetition of one line, which holds one array.
func (d *Description) addGrid(row *field, rows *expr) error {
	if err := d.begin(&node{count: rows}); err != nil {
		return err
	}
	row.isGrid = true
	d.addField(row)
	d.endLine()
	return d.end()
}

// addForms adds one line of input, which "or" may part into several forms.
func (d *Description) addForms(words []string) error {
	if !slices.Contains(words, "or") {
		if err := d.checkLiterals(words, false); err != nil {
			return err
		}
		return d.addFields(words)
	}
	choice := &node{}
	d.add(choice)
	for rest := slices.Concat(words, []string{"or"}); len(rest) > 0; {
		end := slices.Index(rest, "or")
		if end == 0 {
			return errors.New(`"or" needs a form on each side`)
		}
		if err := d.addForm(choice, rest[:end]); err != nil {
			return err
		}
		rest = rest[end+1:]
	}
	return nil
}

// addForm adds a form as a block, so that its names are its own.
func (d *Description) addForm(choice *node, words []string) error {
	if err := d.checkLiterals(words, true); err != nil {
		return err
	}
	form := &node{}
	d.open = append(d.open, block{form, len(d.scope)})
	err := d.addFields(words)
	d.justClosed = append(d.justClosed, slices.Clone(d.scope))
	_ = d.end() // the form is empty only after an error
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(form.body, isNeverBlank) {
		return errors.New("a form cannot be a blank line: begin it with a literal or a number")
	}
	choice.forms = append(choice.forms, form)
	return nil
}

// isNeverBlank reports whether n writes something. A length that depends on the input is taken to be above 0.
func isNeverBlank(n *node) bool {
	f := n.field
	return f != nil && (f.length == nil || f.quoted || !f.length.isConstant() || f.length.at(nil) > 0)
}

func (d *Description) inForm() bool { return len(d.open) > 0 && d.open[len(d.open)-1].count == nil }
