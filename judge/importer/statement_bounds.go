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
		amongOthers := `(?:\w+(?:,| and|, and) )*` + subject + `(?:(?:,| and|, and) \w+)*`
		pattern := strings.NewReplacer("NAME", amongOthers, "BOUND", bound).Replace(wording)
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
		elements  = ` (?:will|must) (?:each )?(?:contain|have) between BOUND and BOUND elements`
		chain     = `BOUND ?<= ?NAME ?<= ?BOUND`
		lineStart = `^[\s*•-]*`
	)
	var (
		lines   [][]string
		unknown []string
	)
	for _, p := range s.sig.Params {
		var fields []string
		number := slices.Contains([]signature.Scalar{signature.Int, signature.Long, signature.Double}, p.Type.Scalar)
		switch {
		case number && p.Type.Depth == 0:
			fields = []string{p.Name + ":" + s.boundsOf(p.Name, lineStart+"NAME"+between, chain)}
		case number && p.Type.Depth == 1:
			length := cmp.Or(s.boundsOf(p.Name, lineStart+"NAME"+elements), s.boundsOf(p.Name+`\.length`, chain))
			values := cmp.Or(s.boundsOf(p.Name, `[Ee]ach element (?:of|in) NAME`+between),
				s.boundsOf(p.Name+`\[i\]`, chain))
			fields = []string{p.Name + "_length:" + length, p.Name + "[" + p.Name + "_length]:" + values}
		}
		if fields == nil || slices.ContainsFunc(fields, func(f string) bool { return strings.HasSuffix(f, ":") }) {
			unknown = append(unknown, p.Name)
		}
		isArray := func(p signature.Param) bool { return p.Type.Depth > 0 }
		if len(lines) > 0 && !slices.ContainsFunc(s.sig.Params, isArray) {
			lines[0] = append(lines[0], fields...)
			continue
		}
		for _, field := range fields {
			lines = append(lines, []string{field})
		}
	}
	if unknown != nil {
		s.notef("found no bounds for %s, so the input is not described; stress needs input lines",
			strings.Join(unknown, ", "))
		return
	}
	description, err := s.describe(lines)
	if err != nil {
		s.notef("the bounds are not carried over: %v", err)
		return
	}
	s.spec.Input = description
	if promise := furtherPromise.FindString(s.prose); promise != "" {
		s.notef("the input lines give only bounds, but the statement says %q: "+
			"complete them before using stress", promise)
	}
}

var furtherPromise = regexp.MustCompile(`(?i)\b(?:sorted|unique|distinct|permutation|guaranteed|exactly one)\b`)

// flattenedPower is what 10^5 becomes when it is pasted from a page.
var flattenedPower = regexp.MustCompile(`[.:*-](10[4-9]|101[0-8]|231)\b`)

// describe refuses a description that may have been misread, or that an example breaks.
func (s *statement) describe(lines [][]string) (*input.Description, error) {
	description := new(input.Description)
	for _, fields := range lines {
		if m := flattenedPower.FindStringSubmatch(strings.Join(fields, " ")); m != nil {
			return nil, fmt.Errorf("%s may be a power that lost its superscript", m[1])
		}
		if err := description.AddLine(fields...); err != nil {
			return nil, err
		}
	}
	for _, c := range s.spec.Cases {
		args, err := s.sig.Arguments(c.Input.Bytes)
		if err == nil {
			err = description.Validate(s.sig.Plain(args), true)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return description, nil
}
