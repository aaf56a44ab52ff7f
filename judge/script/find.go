package script

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// Find returns the scripts at a path: the file itself, or the .txtar files in a folder and below it.
func Find(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, text.PathError(path, err)
	} else if !info.IsDir() {
		return []string{path}, nil
	}
	names, err := files.List(path)
	if err != nil {
		return nil, err
	}
	var scripts []string
	for _, name := range slices.SortedFunc(slices.Values(names), files.NaturalOrder) {
		if strings.EqualFold(filepath.Ext(name), ".txtar") {
			scripts = append(scripts, filepath.Join(path, name))
		}
	}
	if scripts == nil {
		return nil, fmt.Errorf("%s holds no .txtar script", path)
	}
	return scripts, nil
}
