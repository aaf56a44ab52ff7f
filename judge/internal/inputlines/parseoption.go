package inputlines

import (
	"errors"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

var optionSyntax = lazy.Regexp(`^(sorted|distinct|quoted|even|odd|(sum<=|sum\(|!=|≠).*)$`)

// cutOptions parts a field's values from its options. It works from the end, because
// both may hold commas.
func cutOptions(s string) (values string, options []string) {
	for comma := len(s); ; {
		comma = strings.LastIndexByte(s[:comma], ',')
		isAlphabet := strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]")
		if comma < 0 || isAlphabet {
			slices.Reverse(options)
			return s, options
		}
		if option := s[comma+1:]; optionSyntax().MatchString(option) {
			s, options = s[:comma], append(options, option)
		}
	}
}

func (d *Description) parseOption(f *field, option string) error {
	switch option {
	case "sorted":
		f.sorted = true
	case "distinct":
		f.distinct = true
	case "quoted": // parseField has seen it
	case "even":
		return f.setParity(even)
	case "odd":
		return f.setParity(odd)
	default:
		if strings.HasPrefix(option, "sum") {
			return d.parseSum(f, option)
		}
		return d.parseExcluded(f, strings.TrimPrefix(strings.TrimPrefix(option, "!="), "≠"))
	}
	return nil
}

func (f *field) setParity(p parity) error {
	if f.parity != anyParity && f.parity != p {
		return errors.New("no value is both even and odd")
	}
	f.parity = p
	return nil
}

func (d *Description) parseExcluded(f *field, s string) error {
	e, err := parseExpr(s, d.lookup)
	if err != nil {
		return err
	}
	if e.decimals > 0 {
		return errors.New("even, odd and != are for integers")
	}
	f.excluded = append(f.excluded, e)
	return nil
}
