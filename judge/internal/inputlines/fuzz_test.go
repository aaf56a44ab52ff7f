package inputlines_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

// FuzzLines parses any bytes as lines, and validates any bytes with them. What they generate they must accept.
func FuzzLines(f *testing.F) {
	for _, description := range descriptions {
		f.Add(description, []byte("3\n1 2 3\n"))
	}
	small := regexp.MustCompile(`\d+e\d+|\d{3,}`)
	for _, rule := range rules {
		f.Add(small.ReplaceAllString(rule.description, "9"), []byte(strings.ReplaceAll(rule.keeps, "/", "\n")))
	}
	f.Add("s[2]:[\xff-\xfe] \xc3:1..2", []byte("\xff\xfe 1\n"))
	f.Add("w:\xe9|'\x80';n:-2^63..2^63-1", []byte("\xe9\n\xe2\x88"))
	mayBeLarge := regexp.MustCompile(`\d{3}|\d[eE]|[\^*]`)
	f.Fuzz(func(t *testing.T, lines string, data []byte) {
		d, err := describe(lines)
		if err != nil {
			return
		}
		for _, isMethod := range []bool{false, true} {
			_ = d.Validate(data, isMethod) // any answer will do, so long as there is one
		}
		if mayBeLarge.MatchString(lines) {
			return
		}
		r := rand.New(rand.NewPCG(uint64(len(data)), 0))
		generated, _, err := d.Generate(r, inputlines.Size{Length: 3, Magnitude: 20})
		if err != nil {
			return
		}
		if err := d.Validate(generated, false); err != nil {
			t.Errorf("%v, in what was generated:\n%s", err, generated)
		}
		d.Mutate(r, generated, inputlines.Hints{})
		_, _ = d.Shrink(generated, func(data []byte) (bool, error) { return len(data)%3 > 0, nil })
		extremes := d.Extremes()
		made, err := extremes[len(data)%len(extremes)].Make(inputlines.Size{Length: 3, Magnitude: 20})
		if err == nil && d.Validate(made.Data, false) != nil {
			t.Errorf("an extreme is not valid:\n%s", made.Data)
		}
	})
}
