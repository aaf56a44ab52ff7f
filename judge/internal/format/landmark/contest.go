package landmark

import (
	"archive/zip"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/unzip"
)

// PackagesAt returns dir if that is a package, or else the packages below it.
//
// A doubtful package only resembles one, or is of a foreign kind. It is left out if the folder holds scripts
// and no certain package. Beside a certain one it is returned, so that no problem of a contest is skipped in silence.
func PackagesAt(dir string) []string {
	if FormatOf(dir) != Pairs || unzip.IsZip(dir) {
		return []string{dir}
	}
	names, _ := files.List(dir) // whoever looks for scripts there reports the error
	certain, doubtful := survey(dir, names)
	if len(certain) == 0 && slices.ContainsFunc(names, IsScript) {
		return nil
	}
	if len(certain) == 0 && (len(doubtful) == 0 || doubtful["."]) {
		if IsPackage(dir) {
			return []string{dir}
		}
		return nil
	}
	for name := range certain {
		for above := name; above != "."; delete(doubtful, above) {
			above = path.Dir(above)
		}
	}
	maps.Copy(doubtful, certain)
	var packages []string
	for _, name := range outermost(doubtful) {
		packages = append(packages, filepath.Join(dir, name))
	}
	return packages
}

// survey sorts the folders and zips that may be packages, by what the files under dir show.
func survey(dir string, names []string) (certain, doubtful map[string]bool) {
	certain, doubtful = markedFolders(names)
	for _, name := range names {
		for _, f := range foreignFormats {
			if f.isMarkedBy(dir, name) {
				doubtful[path.Dir(name)] = true
			}
		}
		if ending := strings.ToLower(path.Ext(name)); ending == ".zip" || ending == ".kpp" {
			switch isCertain, isDoubtful := surveyZip(filepath.Join(dir, name)); {
			case isCertain:
				certain[name] = true
			case isDoubtful:
				doubtful[name] = true
			}
		}
	}
	return certain, doubtful
}

func surveyZip(file string) (isCertain, isDoubtful bool) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return false, true
	}
	defer archive.Close()
	var names []string
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		names = append(names, name)
		isLandmark := func(f foreignFormat) bool { return f.content == nil && f.landmark == path.Base(name) }
		isDoubtful = isDoubtful || slices.ContainsFunc(foreignFormats, isLandmark)
	}
	certain, doubtful := markedFolders(names)
	return len(certain) > 0, isDoubtful || len(doubtful) > 0
}

// markedFolders returns the folders that have a landmark of a format that is read. Much
// else has a problem.yaml or a data/sample, so an ICPC package must show two of its parts.
func markedFolders(names []string) (certain, doubtful map[string]bool) {
	certain, doubtful = map[string]bool{}, map[string]bool{}
	icpcParts := map[string]map[string]bool{}
	for _, name := range names {
		for _, part := range []string{"problem.yaml", "data", "submissions"} {
			for _, folder := range foldersWith(part, name) {
				if icpcParts[folder] == nil {
					icpcParts[folder] = map[string]bool{}
				}
				icpcParts[folder][part] = true
			}
		}
	}
	for _, f := range formats {
		isICPC := f.format == Kattis
		for _, landmark := range f.landmarks {
			for _, name := range names {
				for _, folder := range foldersWith(landmark, name) {
					switch {
					case !isICPC || len(icpcParts[folder]) > 1:
						certain[folder] = true
					default:
						doubtful[folder] = true
					}
				}
			}
		}
	}
	return certain, doubtful
}

// foldersWith returns the folders in a file's name that have part right below them.
func foldersWith(part, name string) (folders []string) {
	if !strings.Contains(name, part) {
		return nil
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if folder, ok := strings.CutSuffix("./"+name, "/"+part); ok {
			folders = append(folders, path.Clean(folder))
		}
	}
	return folders
}

// outermost returns, in order, the names that lie in none of the others.
func outermost(names map[string]bool) []string {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(names), files.NaturalOrder), func(name string) bool {
		for name != "." {
			if name = path.Dir(name); names[name] {
				return true
			}
		}
		return false
	})
}
