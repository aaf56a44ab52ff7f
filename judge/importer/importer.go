// Package importer turns outside formats into problem files: statements as pages,
// Markdown or text, folders of pairs, ICPC/Kattis, Polygon and Library Checker packages,
// and the messages of the Competitive Companion browser extension.
//
// Each format fills in a Draft, whose description of the problem is judged as
// it is, and is written out as a script only to be stored.
package importer

import (
	"context"
	"fmt"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
)

// Options adjust Read.
type Options struct {
	// Untimed spares running a package's accepted solutions to find its time limit.
	Untimed bool
	// Transient leaves out the input validators, which matter only to a problem that is kept and added to.
	Transient bool
	// OwnChecker says that the caller chooses the checker, so that one beside a folder of pairs is no obstacle.
	OwnChecker bool
	// Status, if set, is told of work that takes a while.
	Status func(doing string)
}

// A format reads the kind of folder that holds any of its landmarks.
type format struct {
	landmarks []string
	read      func(ctx context.Context, d *Draft, dir string) error
}

var formats = []format{
	{[]string{"problem.xml"}, readPolygon},
	{[]string{"problem.yaml", "data/secret", "data/sample"}, readKattis},
	{[]string{"info.toml"}, readLibraryChecker},
	{[]string{"."}, readPairs},
}

func formatOf(dir string) (f format, isPackage bool) {
	for i, f := range formats {
		for _, landmark := range f.landmarks {
			if files.Exists(filepath.Join(dir, landmark)) {
				return f, i < len(formats)-1
			}
		}
	}
	return formats[len(formats)-1], false
}

// IsPackage reports whether path is a zip file, or a folder that holds a problem package,
// even of a kind that Read refuses.
func IsPackage(path string) bool {
	_, isPackage := formatOf(path)
	return isPackage || isZip(path) || files.IsDir(path) && isRefusedFolder(path)
}

// Read imports a folder, a zip file, a text file or the page at an HTTP address. The caller must Close the Draft.
func Read(ctx context.Context, path string, opts Options) (_ *Draft, err error) {
	if webAddress().MatchString(path) {
		return readURL(ctx, path)
	}
	if !files.IsDir(path) && !isZip(path) {
		return readTextFile(ctx, path)
	}
	d := &Draft{name: path, opts: opts}
	defer func() {
		if err != nil {
			d.Close()
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	dir := path
	if isZip(path) {
		if dir, err = d.unzip(ctx, path); err != nil {
			return nil, err
		}
	}
	f, _ := formatOf(dir)
	return d, f.read(ctx, d, dir)
}
