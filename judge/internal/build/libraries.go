package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build/bundle"
	"cpjudge/judge/internal/build/makerule"
	"cpjudge/judge/internal/spec/setup"
)

// addIncludePaths has a C or C++ source search the configuration's folders, after those of its flags.
func (c *Config) addIncludePaths(src *source) error {
	if !src.lang.family().likeGCC {
		return nil
	}
	for _, written := range c.settings.IncludePaths {
		folder := absolute(files.InSettings(filepath.Dir(c.Path), written))
		if !files.IsDir(folder) {
			return fmt.Errorf("%s: include_paths: %s is not a folder", c.Path, folder)
		}
		src.extra.located = append(src.extra.located, "-I", folder)
		src.extra.folders = append(src.extra.folders, folder)
	}
	return nil
}

// Bundle returns a C or C++ source with the user's own headers inlined, and notes on those that are not.
// Of the Request, only Path, Name, Language and Flags count.
func (b *Builder) Bundle(r Request) (code string, notes []string, err error) {
	if _, err := readHead(r.Path, r.Name); err != nil {
		return "", nil, err
	}
	lang, err := b.Config.languageOf(r.Path, nil, r)
	if err != nil && r.Language != "" {
		return "", nil, err
	}
	if err != nil || !lang.family().likeGCC || !files.IsRegular(r.Path) {
		return "", nil, fmt.Errorf("%s: only a file of C or C++ can be bundled", r.Name)
	}
	src := &source{lang: lang, extra: parseGCCFlags(slices.Concat(lang.Flags, r.Flags))}
	if err := b.Config.addIncludePaths(src); err != nil {
		return "", nil, err
	}
	folders := src.extra.folders
	for _, variable := range []string{"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"} {
		folders = append(folders, filepath.SplitList(os.Getenv(variable))...)
	}
	return bundle.Source(r.Path, slices.DeleteFunc(folders, func(folder string) bool { return isSystem(folder + "/") }))
}

// localHeader returns the name of a header that the build in out has read and the site will not have, or "".
func (p *plan) localHeader(out string) string {
	src := p.src
	if !src.lang.family().likeGCC || src.folder || p.request.Setup.Includes != nil {
		return ""
	}
	candidates := slices.Concat(src.imports(), src.extra.dependencies(src))
	candidates = slices.DeleteFunc(candidates, func(path string) bool {
		isOnSite := strings.HasSuffix(path, "bits/stdc++.h") ||
			p.request.Setup.Site == setup.AtCoder && filepath.Base(filepath.Dir(path)) == "atcoder"
		return isOnSite || !files.IsRegular(src.resolve(path))
	})
	if len(candidates) == 0 { // as for most sources, which are so spared reading the rule
		return ""
	}
	for _, read := range makerule.Read(out) {
		if slices.Contains(candidates, filepath.Clean(read)) {
			if filepath.Ext(read) == "" { // "all" says nothing, and "atcoder/all" does
				return filepath.Join(filepath.Base(filepath.Dir(read)), filepath.Base(read))
			}
			return filepath.Base(read)
		}
	}
	return ""
}
