package method

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

const (
	// Marker begins the line on which a driver writes. Whatever else is on its stdout is the user's.
	Marker = "\x1ecpjudge-result "

	linkPrefix  = "\x1e"
	faultPrefix = "\x1e!"
)

// SplitOutput separates a driver's line from the user's own prints.
func SplitOutput(stdout []byte) (line, prints []byte, returned bool) {
	i := bytes.LastIndex(stdout, []byte(Marker))
	if i < 0 {
		return nil, stdout, false
	}
	line, after, _ := bytes.Cut(stdout[i+len(Marker):], []byte("\n"))
	return line, slices.Concat(stdout[:i], after), true
}

// CutCase separates what a driver has written up to the end of its first case from the rest.
func CutCase(stdout []byte) (first, rest []byte, returned bool) {
	_, line, _ := bytes.Cut(stdout, []byte(Marker))
	if _, rest, returned = bytes.Cut(line, []byte("\n")); !returned {
		return stdout, nil, false
	}
	return stdout[:len(stdout)-len(rest)], rest, true
}

// A Result is what the calls of one case gave.
type Result struct {
	run   *Run
	value signature.Value
	// Written is the value as the site shows it.
	Written []byte
}

// Result reads a driver's line. The error is the solution's fault, such as a list with a cycle.
func (r *Run) Result(line []byte) (Result, error) {
	all, err := signature.Read(line, signature.Type{})
	if err != nil || len(all.Items) != len(r.calls)-1 {
		return Result{}, errors.New("the result cannot be read")
	}
	results := signature.ListOf(signature.Value{}) // the constructor's is null
	for i, item := range all.Items {
		v, err := r.resultOf(r.calls[i+1], item)
		if err != nil {
			return Result{}, err
		}
		results.Items = append(results.Items, v)
	}
	if !r.plan.signature.Design {
		results = results.Items[1]
	}
	return Result{run: r, value: results, Written: r.form.write(results)}, nil
}

func (r *Run) resultOf(c call, item signature.Value) (signature.Value, error) {
	if len(item.Items) != 3 {
		return item, errors.New("the result cannot be read")
	}
	result, argument, rows := item.Items[0], item.Items[1], item.Items[2]
	for _, row := range rows.Items {
		if err := r.update(row.Items); err != nil {
			return result, err
		}
	}
	returns := c.function.Returns().Type
	if r.form.hasDoubles && returns.Scalar == signature.Unknown && !r.plan.signature.Design {
		returns.Scalar = signature.Double
	}
	switch t, node, isNode := r.linkIn(result); {
	case c.function.Then != nil && !r.passesText(c.function, argument):
		return result, fmt.Errorf("the result of %s is no string", c.function.Name)
	case r.form.kind == prefixForm:
		count, ok := result.Int()
		if !ok || count < 0 || count > len(argument.Items) {
			return result, fmt.Errorf("the result, %v, is no count of %d items or fewer", result, len(argument.Items))
		}
		return signature.ListOf(argument.Items[:count]...), nil
	case returns.Scalar == signature.Void && c.observed == none:
		return signature.Value{}, nil
	case returns.Scalar == signature.Void:
		return r.changed(c, argument)
	case isNode && c.function.Returns().isDeclaredPlain():
		return result, fmt.Errorf("the result is a %s, and not the declared %v", t.kind.Name, returns)
	case isNode && r.form.kind != valueForm:
		return r.identify(t, node)
	case result.Kind == signature.Null && r.form.kind != valueForm:
		return result, nil
	case r.form.kind == cycleForm, r.form.kind == jointForm:
		returns = signature.Type{Scalar: signature.ListNode}
	case isNode && (t.kind.notation.copied || c.function.Then != nil) && slices.ContainsFunc(rows.Items, r.isGiven):
		return result, errors.New("the result is no deep copy: it has a node of the input")
	}
	return r.written(result, returns)
}

// passesText reports whether the first half of a round trip has given a string, where the site wants one.
// A driver for a language without types says so in the place of the argument.
func (r *Run) passesText(f Function, said signature.Value) bool {
	switch {
	case f.Params[0].Type.IsLinked() && sameName(f.Name, "encode"): // one kind of tree as another
		return true
	case r.plan.dynamic:
		return said.Text != "false"
	}
	return f.Result.Scalar == signature.Unknown || f.Result.Type == signature.Type{Scalar: signature.String}
}

// changed returns what a void method has made of its argument.
func (r *Run) changed(c call, argument signature.Value) (signature.Value, error) {
	t := c.function.Params[c.observed].Type.Type
	if isOneNode := c.written[c.observed].Kind == signature.Number; isOneNode && t.IsLinked() {
		nodes := r.tableOf(t.Scalar)
		return nodes.kind.notation.write(nodes, r.heads[0])
	}
	return r.written(argument, t)
}

// identify returns the number by which the site tells one node.
func (r *Run) identify(t *table, node int) (signature.Value, error) {
	switch {
	case r.form.kind == cycleForm && node >= t.given:
		return signature.Value{}, fmt.Errorf("the node %v is not one of the input's", t.val(node))
	case r.form.kind == cycleForm:
		return signature.Integer(node), nil
	case r.form.kind == jointForm && node != r.joint:
		return signature.Value{}, fmt.Errorf("the node %v is not the first that both lists share", t.val(node))
	}
	return t.val(node), nil
}

// written returns a value with each link replaced by its structure, in the site's notation.
func (r *Run) written(v signature.Value, t signature.Type) (signature.Value, error) {
	if reason, isFault := strings.CutPrefix(v.Text, faultPrefix); isFault {
		return v, errors.New(text.Escape(reason))
	}
	if nodes, node, isNode := r.linkIn(v); isNode {
		return nodes.kind.notation.write(nodes, node)
	}
	if t.Depth == 0 && t.IsLinked() {
		if !isNoNode(v) {
			return v, fmt.Errorf("the result, %s, is no %v", text.Clip([]byte(v.String()), 0, 40), t)
		}
		return signature.ListOf(), nil
	}
	for i, item := range v.Items {
		var err error
		if v.Items[i], err = r.written(item, t.Element()); err != nil {
			return v, err
		}
	}
	if double, isNumber := v.As(signature.Double); isNumber && t.Scalar == signature.Double {
		return double, nil
	}
	return v, nil
}

// parseLink reads "KIND:ID".
func (r *Run) parseLink(v signature.Value) (t *table, node int, ok bool) {
	link, isLink := strings.CutPrefix(v.Text, linkPrefix)
	kindText, nodeText, _ := strings.Cut(link, ":")
	if !isLink {
		return nil, none, false
	}
	kind, kindErr := strconv.Atoi(kindText)
	node, nodeErr := strconv.Atoi(nodeText)
	if kindErr != nil || nodeErr != nil || kind < 0 || kind >= len(r.tables) || node < 0 ||
		node > r.tables[kind].given+maxWritten {
		return nil, none, false
	}
	return r.tables[kind], node, true
}

// linkIn is parseLink, with a row for the node.
func (r *Run) linkIn(v signature.Value) (t *table, node int, ok bool) {
	if t, node, ok = r.parseLink(v); ok {
		for len(t.rows) <= node {
			t.add(signature.Value{})
		}
	}
	return t, node, ok
}

func (r *Run) isGiven(row signature.Value) bool {
	t, node, _ := r.linkIn(row.Items[0])
	return node < t.given
}

// update takes a node's row as the solution has left it.
func (r *Run) update(row []signature.Value) error {
	if len(row) == 0 {
		return errors.New("the result cannot be read")
	}
	t, node, ok := r.linkIn(row[0])
	if !ok || len(row) != 1+len(t.kind.Fields) {
		return errors.New("the result cannot be read, or has too many nodes")
	}
	for i, f := range t.kind.Fields {
		v := row[1+i]
		if f.Role >= Link {
			var err error
			if v, err = r.indexes(v, t); err != nil {
				return fmt.Errorf("the %s of the node %v %w", f.Name, row[1], err)
			}
		}
		t.rows[node][i] = v
	}
	return nil
}

// indexes turns the links of a field into those of a table.
func (r *Run) indexes(v signature.Value, own *table) (signature.Value, error) {
	if t, node, ok := r.linkIn(v); ok && t == own {
		return linkTo(node), nil
	}
	if v.Kind != signature.Null && v.Kind != signature.List {
		return v, fmt.Errorf("is no %s", own.kind.Name)
	}
	for i, item := range v.Items {
		var err error
		if v.Items[i], err = r.indexes(item, own); err != nil {
			return v, err
		}
	}
	return v, nil
}
