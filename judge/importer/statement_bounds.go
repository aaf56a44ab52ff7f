package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/signature"
)

// boundsOf returns "low..high" from the first of the ways that a statement bounds something, or "".
func (s *statement) boundsOf(subject string, wordings ...string) string {
	const bound = `(-?[\w(][\w^*()+-]*(?:[,.]\d+)*(?: [*+-] [\w^()]+)?)`
	for _, wording := range wordings {
		pattern := strings.NewReplacer("NAME", `(?:\w+(?:,| and|, and) )*`+subject+`(?:(?:,| and|, and) \w+)*`, "BOUND", bound).Replace(wording)
		if m := regexp.MustCompile(`(?m)` + pattern).FindStringSubmatch(s.prose); m != nil {
			return strings.NewReplacer(",", "", " ", "").Replace(m[1] + ".." + m[2])
		}
	}
	return ""
}

// declareBounds describes the input, if the constraints bound every parameter.
func (s *statement) declareBounds() {
	const (
		between   = ` (?:will|must) (?:each |both )?be between BOUND and BOUND`
		chain     = `BOUND ?<= ?NAME ?<= ?BOUND`
		lineStart = `^[\s*•-]*`
	)
	var (
		lines   [][]string
		unknown []string
	)
	for _, p := range s.sig.Params {
		var fields []string
		switch number := p.Type.Scalar != signature.String && p.Type.Scalar != signature.Char && p.Type.Scalar != signature.Bool; {
		case number && p.Type.Depth == 0:
			fields = []string{p.Name + ":" + s.boundsOf(p.Name, lineStart+"NAME"+between, chain)}
		case number && p.Type.Depth == 1:
			length := cmp.Or(s.boundsOf(p.Name, lineStart+`NAME (?:will|must) (?:each )?(?:contain|have) between BOUND and BOUND elements`), s.boundsOf(p.Name+`\.length`, chain))
			values := cmp.Or(s.boundsOf(p.Name, `[Ee]ach element (?:of|in) NAME`+between), s.boundsOf(p.Name+`\[i\]`, chain))
			fields = []string{p.Name + "_length:" + length, p.Name + "[" + p.Name + "_length]:" + values}
		}
		if fields == nil || slices.ContainsFunc(fields, func(f string) bool { return strings.HasSuffix(f, ":") }) {
			unknown = append(unknown, p.Name)
		}
		if len(lines) > 0 && !slices.ContainsFunc(s.sig.Params, func(p signature.Param) bool { return p.Type.Depth > 0 }) {
			lines[0] = append(lines[0], fields...)
			continue
		}
		for _, field := range fields {
			lines = append(lines, []string{field})
		}
	}
	if unknown != nil {
		s.notef("found no bounds for %s, so the input is not described; stress needs input lines", strings.Join(unknown, ", "))
		return
	}
	if err := s.tryBounds(lines); err != nil {
		s.notef("the bounds are not carried over: %v", err)
		return
	}
	for _, fields := range lines {
		s.declare("input", fields...)
	}
	if promise := furtherPromise.FindString(s.prose); promise != "" {
		s.notef("the input lines give only bounds, but the statement says %q: complete them before using stress", promise)
	}
}

var furtherPromise = regexp.MustCompile(`(?i)\b(?:sorted|unique|distinct|permutation|guaranteed|exactly one)\b`)

// flattenedPower is what 10^5 becomes when it is pasted from a page.
var flattenedPower = regexp.MustCompile(`[.:*-](10[4-9]|101[0-8]|231)\b`)

// tryBounds refuses a description that may have been misread, or that an example breaks.
func (s *statement) tryBounds(lines [][]string) error {
	var description input.Description
	for _, fields := range lines {
		if m := flattenedPower.FindStringSubmatch(strings.Join(fields, " ")); m != nil {
			return fmt.Errorf("%s may be a power that lost its superscript", m[1])
		}
		if err := description.AddLine(fields...); err != nil {
			return err
		}
	}
	for _, c := range s.cases {
		args, err := s.sig.Arguments(c.Input.Bytes)
		if err == nil {
			err = description.Validate(signature.Plain(args), true)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}
