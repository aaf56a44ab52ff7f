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
		flag := flags[i]
		switch flag {
		case "case_sensitive":
			c.ignoreCase = false
			continue
		case "space_change_sensitive":
			c.exactSpacing = true
			continue
		case "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance":
		default:
			return Checker{}, fmt.Errorf("unknown flag %q: want case_sensitive, space_change_sensitive, "+
				"float_absolute_tolerance E, float_relative_tolerance E or float_tolerance E", flag)
		}
		i++
		if i == len(flags) {
			return Checker{}, errors.New(flag + " needs a number")
		}
		var err error
		if flag != "float_relative_tolerance" {
			err = t.abs.set("absolute", flags[i])
		}
		if flag != "float_absolute_tolerance" && err == nil {
			err = t.rel.set("relative", flags[i])
		}
		if err != nil {
			return Checker{}, err
		}
		c.tolerance = t.prepared()
	}
	return c, nil
}
