package judge

import (
	"context"
	"os"

	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// Remember returns what find returned before for the same facts, if the helpers that it runs on a case,
// and the files that they load, are as they were. Only a Spec with TracesHelpers can name helpers.
//
// Deprecated: It is for cpjudge's own use.
func (s *Session) Remember(ctx context.Context, facts []string, c problem.Case, helpers []*problem.Helper,
	find func() ([]byte, error),
) ([]byte, error) {
	d := s.describe()
	programs := makerPrograms{helpers: map[setup.File]identified{}}
	for _, declared := range helpers {
		h, err := s.helper(ctx, d, "", declared)
		if err != nil {
			return nil, err
		}
		programs.helpers[sourceOf(declared)] = identified{h.program, h.program.built.Identity()}
	}
	facts, err := programs.withFiles(facts, d.Open(c), helpers...)
	if err != nil {
		return nil, err
	}
	data, err := s.openData()
	if err != nil {
		return find() // without a cache it is only slower
	}
	kept, err := data.Get(facts, func(path string) error {
		found, err := find()
		if err != nil {
			return err
		}
		return os.WriteFile(path, found, 0o666)
	}, programs.tracesOf(helpers...)...)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(kept.Path)
}
