package script

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// checkHashes holds cases that have been made to the file that a hashes line names, if there is one.
func checkHashes(ctx context.Context, d spec.Spec, cases []problem.Case, jobs int) Step {
	const shown = 10
	file := d.Recipes.Hashes
	if file.Name == "" {
		return Step{}
	}
	var hashes map[string]string
	data, err := text.ReadFile(file.Path, 64*units.MiB)
	if err == nil {
		err = json.Unmarshal(text.Decode(data), &hashes)
	}
	if err != nil {
		return broken(fmt.Errorf("%s is not a JSON object of file names and SHA-256 hashes: %w", file.Name, err))
	}
	differences, err := hashDifferences(ctx, hashes, cases, jobs)
	if err != nil {
		return broken(err)
	}
	step := Step{Source: "hashes " + file.Name, Status: Passed}
	if differences == nil {
		return step
	}
	step.Status = Failed
	step.Message = fmt.Sprintf("the data differs from %s in %s", file.Name, text.Count(len(differences), "file"))
	for _, difference := range differences[:min(len(differences), shown)] {
		step.Details = append(step.Details, text.Escape(difference))
	}
	if len(differences) > shown {
		step.Details = append(step.Details, "…")
	}
	return step
}

// hashDifferences asks no hash of a stored case, so that one can be added.
func hashDifferences(ctx context.Context, hashes map[string]string, cases []problem.Case, jobs int) ([]string, error) {
	type part struct {
		file string
		data problem.Data
	}
	var (
		listed      []part
		differences []string
		unclaimed   = maps.Clone(hashes)
	)
	claim := func(c problem.Case, data *problem.Data, endings ...casefile.Part) {
		i := slices.IndexFunc(endings, func(ending casefile.Part) bool { return hashes[ending.Of(c.Name)] != "" })
		switch {
		case data == nil:
		case i >= 0:
			listed = append(listed, part{endings[i].Of(c.Name), *data})
			delete(unclaimed, endings[i].Of(c.Name))
		case c.IsGenerated():
			differences = append(differences, endings[0].Of(c.Name)+" is not listed")
		}
	}
	for _, c := range cases {
		claim(c, &c.Input, casefile.Input)
		claim(c, c.Answer, casefile.AltAnswer, casefile.Answer)
	}
	for _, file := range slices.Sorted(maps.Keys(unclaimed)) {
		differences = append(differences, file+" is listed, but no case has it")
	}
	digestOne := func(_ context.Context, i int) (string, error) { return spec.Digest(listed[i].data) }
	compare := func(i int, got string) bool {
		if want := hashes[listed[i].file]; !strings.EqualFold(got, want) {
			differences = append(differences,
				fmt.Sprintf("%s has the hash %.12s…, not %.12s…", listed[i].file, got, want))
		}
		return true
	}
	err := ordered.Run(ctx, len(listed), jobs, digestOne, compare)
	return differences, err
}
