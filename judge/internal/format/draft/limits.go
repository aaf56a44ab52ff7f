package draft

import (
	"fmt"
	"math"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// TimeLimit checks and converts a limit in seconds. Zero stands for none.
func TimeLimit(seconds float64) (time.Duration, error) {
	const least = 1e-3
	if seconds != 0 && !(seconds >= least && seconds <= units.MaxDuration.Seconds()) {
		return 0, fmt.Errorf("the time limit, %g s, is not from 1 ms to one hour", seconds)
	}
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond, nil
}

// Limits checks and converts limits in seconds and MiB. Zero stands for none.
func Limits(seconds, memory, output float64) (limits problem.Limits, err error) {
	const leastMiB = 1.0 / 1024
	if limits.Time, err = TimeLimit(seconds); err != nil {
		return limits, err
	}
	for _, size := range []float64{memory, output} {
		if size != 0 && !(size >= leastMiB && size <= float64(units.MaxSize/units.MiB)) {
			return limits, fmt.Errorf("the memory or output limit, %.0f MiB, is not from 1 KiB to %v",
				size, units.MaxSize)
		}
	}
	limits.Memory, limits.Output = problem.Size(memory*float64(units.MiB)), problem.Size(output*float64(units.MiB))
	return limits, nil
}

// Files checks the names of the files that a solution reads and writes. It returns "" for a standard stream.
func Files(input, output string) (inputFile, outputFile string, _ error) {
	for _, name := range []string{input, output} {
		if name != "" && !spec.IsFileName(name) {
			return "", "", fmt.Errorf("the input or output file %q is not a name without a folder", name)
		}
	}
	if input != "stdin" {
		inputFile = input
	}
	if output != "stdout" {
		outputFile = output
	}
	return inputFile, outputFile, nil
}
