package script

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/glob"
	"cpjudge/judge/internal/spec/casefile"
)

// sourcesOf returns what a judge line's word stands for: itself, or all that it matches as a glob.
// Like any name, a glob is looked up in the archive and then beside the problem file.
func (in *interpreter) sourcesOf(pattern string) ([]string, error) {
	if _, err := in.locate(pattern); err == nil || glob.LiteralPrefix(pattern) == pattern {
		return []string{pattern}, nil
	}
	if !doublestar.ValidatePattern(pattern) {
		return nil, fmt.Errorf("%s: %w", pattern, doublestar.ErrBadPattern)
	}
	base, rest := doublestar.SplitPattern(pattern)
	var found []string
	for _, dir := range in.foldersCalled(base) {
		names, _ := doublestar.Glob(os.DirFS(dir), rest, doublestar.WithNoFollow()) // the pattern is sound
		for _, name := range names {
			if isSource(name) {
				found = append(found, filepath.Join(base, name))
			}
		}
	}
	if found == nil {
		return nil, fmt.Errorf("%s: no source matches, in the archive or beside it", pattern)
	}
	slices.SortFunc(found, files.NaturalOrder)
	return slices.Compact(found), nil
}

func (in *interpreter) foldersCalled(name string) []string {
	if filepath.IsAbs(name) {
		return []string{name}
	}
	dirs := []string{filepath.Join(filepath.Dir(in.problem.Path), name)}
	if in.hasFiles {
		return append(dirs, in.ts.MkAbs(name))
	}
	if dir, err := in.problem.LocateArchived(name); err == nil {
		dirs = append(dirs, dir)
	}
	return dirs
}

// isSource passes over what lies among sources and is none: hidden files, backups, cases and headers.
func isSource(name string) bool {
	_, part := casefile.Split(name)
	base := filepath.Base(name)
	return part == casefile.None && base[0] != '.' && !strings.HasSuffix(base, "~") && base != "__pycache__" &&
		!slices.Contains([]string{".h", ".hpp", ".txtar", ".cases", ".md"}, filepath.Ext(base))
}
