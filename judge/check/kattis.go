package check

import (
	"errors"
	"fmt"
)

// parseKattis takes the flags of the ICPC default output validator. That one
// works in float64, so an error that equals the tolerance in decimal may fail.
func parseKattis(flags []string) (Checker, error) {
	c := Checker{ignoreCase: true}
	t := tolerance{binary: true}
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			c.ignoreCase = false
		case "space_change_sensitive":
			c.exactSpacing = true
		case "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance":
			i++
			if i == len(flags) {
				return Checker{}, errors.New(flag + " needs a number")
			}
			if err := t.setKattisFlag(flag, flags[i]); err != nil {
				return Checker{}, err
			}
			c.tolerance = t.prepared()
		default:
			const want = "case_sensitive, space_change_sensitive, " +
				"float_absolute_tolerance E, float_relative_tolerance E or float_tolerance E"
			return Checker{}, fmt.Errorf("unknown flag %q: want %s", flag, want)
		}
	}
	return c, nil
}

func (t *tolerance) setKattisFlag(flag, value string) error {
	switch flag {
	case "float_absolute_tolerance":
		return t.abs.set("absolute", value)
	case "float_relative_tolerance":
		return t.rel.set("relative", value)
	}
	if err := t.abs.set("absolute", value); err != nil {
		return err
	}
	return t.rel.set("relative", value)
}
