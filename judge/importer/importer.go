// Package importer turns outside formats into problem files: statements as pages,
// Markdown or text, folders of pairs, ICPC/Kattis, Polygon and Library Checker packages,
// and the messages of the Competitive Companion browser extension.
//
// The readers of the formats are under internal/format, and run nothing. This package chooses
// one, and then runs a package's own programs to find what it leaves out, such as its time limit.
package importer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/unzip"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/format/kattis"
	"cpjudge/judge/internal/format/landmark"
	"cpjudge/judge/internal/format/librarychecker"
	"cpjudge/judge/internal/format/pairs"
)

// Options adjust Read.
type Options struct {
	// Untimed spares running a package's accepted solutions to find its time limit.
	Untimed bool
	// Transient has had no effect since release 2: the input validators are always read.
	//
	// Deprecated: Leave it out.
	Transient bool
	// OwnChecker says that the caller chooses the checker, so that one beside a folder of pairs is no obstacle.
	OwnChecker bool
	// Status, if set, is told of work that takes a while.
	Status func(doing string)
}

// IsPackage reports whether path is a zip file, or a folder that holds a problem package,
// even of a kind that Read refuses.
func IsPackage(path string) bool { return landmark.IsPackage(path) }

// PackagesAt returns dir if that is a package, or else the packages below it.
//
// Deprecated: It is for cpjudge's own use. Walk the folder with [IsPackage].
func PackagesAt(dir string) []string { return landmark.PackagesAt(dir) }

// Read imports a folder, a zip file, a text file or the page at an HTTP address. The caller must Close the Draft.
func Read(ctx context.Context, path string, opts Options) (*Draft, error) {
	if webAddress().MatchString(path) {
		return readURL(ctx, path)
	}
	if !files.IsDir(path) && !unzip.IsZip(path) {
		return readTextFile(ctx, path)
	}
	d := &Draft{read: draft.Draft{Name: path}, opts: opts}
	if err := d.readPackage(ctx, path); err != nil {
		d.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	d.Notes = d.read.Notes
	return d, nil
}

// readPackage reads a folder or a zip file, and measures the time limit if that is left to be done.
func (d *Draft) readPackage(ctx context.Context, path string) (err error) {
	dir, isZip := path, unzip.IsZip(path)
	if isZip {
		if dir, err = d.unpack(ctx, path); err != nil {
			return err
		}
	}
	switch landmark.FormatOf(dir) {
	case landmark.Polygon:
		d.read, err = d.readPolygon(ctx, dir)
	case landmark.Kattis:
		d.read, err = kattis.Read(dir)
	case landmark.LibraryChecker:
		d.read, err = librarychecker.Read(dir, isZip)
	case landmark.Pairs:
		d.read, err = pairs.Read(ctx, dir, d.opts.OwnChecker)
	}
	if err != nil {
		return err
	}
	d.read.Name, d.read.Comments = path, []string{cmp.Or(d.read.Title, filepath.Base(path))}
	if d.read.Plan.Inference != nil && !d.opts.Untimed {
		return d.measureTimeLimit(ctx)
	}
	return nil
}

// unpack unzips into a temporary folder, and returns the folder in it that holds the problem.
func (d *Draft) unpack(ctx context.Context, path string) (string, error) {
	temp, err := d.tempDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(temp, "zip")
	if err := unzip.Into(ctx, dir, path); err != nil {
		return "", err
	}
	return landmark.Innermost(dir), nil
}
