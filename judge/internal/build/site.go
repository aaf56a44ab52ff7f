package build

import (
	"slices"

	"cpjudge/judge/internal/spec/setup"
)

const atCoderMacro = "ATCODER"

// imitateSite has a source built and run as the problem's site would.
func (s *source) imitateSite(problem setup.Setup) {
	if problem.Site != setup.AtCoder {
		return
	}
	isUndefined := slices.Contains(problem.Undefined, atCoderMacro) ||
		slices.Contains(s.extra.options, "-U"+atCoderMacro)
	switch {
	case s.lang.family().likeGCC && !isUndefined:
		// Among these flags, it leaves one precompiled header to serve every site.
		s.extra.located = append(s.extra.located, "-D"+atCoderMacro)
	case s.lang.Family == "python":
		// A flag would keep stress from forking. The syntax check ignores variables, so it gets one.
		lang := *s.lang
		lang.Env = append(slices.Clip(lang.Env), "PYTHONINTMAXSTRDIGITS=0")
		if i := slices.Index(lang.Compile, "-I"); i > 0 {
			lang.Compile = slices.Insert(slices.Clone(lang.Compile), i, "-X", "int_max_str_digits=0")
		}
		s.lang = &lang
	}
}
