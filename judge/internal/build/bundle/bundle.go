// Package bundle makes one source of a C or C++ source and the user's own headers.
//
// The result must mean the same as the original on a site whose macros are not known. So every
// condition stays in the text, and is taken as true, false or unknown only to decide what to inline.
// A header is inlined wherever it could add something. That is once, unless it has no guard,
// or the earlier copy is under a condition that may be false.
package bundle

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

const (
	maxDepth = 200            // as in GCC
	maxRead  = 64 * units.MiB // of all the files, each as often as it is included
)

type bundler struct {
	folders []string // searched for headers, in order
	macros  macros
	once    []string // the files that have "#pragma once"
	read    units.Size
	notes   []string
}

// Source returns the file at path with its headers inlined, and notes on those that could not be.
func Source(path string, folders []string) (code string, notes []string, err error) {
	b := bundler{folders: slices.Clip(folders), macros: newMacros()}
	code, _, err = b.expand(path, filepath.Dir(path), 0)
	return code, b.notes, err
}

// expand returns a file with its headers inlined, and whether the compiler could take anything from it.
// The source's folder, home, is the next place after the file's own for a name in quotes.
func (b *bundler) expand(path, home string, depth int) (code string, matters bool, err error) {
	raw, err := text.ReadFile(path, maxRead)
	if err != nil {
		return "", false, err
	}
	if b.read += units.Size(len(raw)); b.read > maxRead {
		return "", false, fmt.Errorf("%s: the headers add up to more than the limit of %v", path, maxRead)
	}
	source, addedLines := b.guarded(path, strings.TrimSuffix(string(text.Decode(raw)), "\n")+"\n")
	lines := slices.Collect(lexer.C.Lines(source))
	var out strings.Builder
	for i, line := range lines {
		written := source[line.Start:line.End]
		if line.Directive() == "if" || line.Directive() == "elif" {
			written = b.withOwnHeadersPresent(written, path, home)
			lines[i] = slices.Collect(lexer.C.Lines(written))[0]
		}
		if b.macros.follow(lines[i:]) || len(line.Tokens) == 0 || b.macros.skipping() {
			out.WriteString(written)
			continue
		}
		place := func() string {
			return fmt.Sprintf("%s:%d", path, 1+strings.Count(source[:line.Tokens[0].Start], "\n")-addedLines)
		}
		include, _ := line.Include()
		header := b.find(include, path, home)
		switch {
		case header == "":
			matters, err = true, b.leave(line, place)
		case depth == maxDepth:
			err = fmt.Errorf("%s: %s includes itself without end: give it #pragma once", place(), include.Name)
		default:
			var adds bool
			if written, adds, err = b.expand(header, home, depth+1); !adds {
				written = ""
			}
			matters = matters || adds
		}
		if err != nil {
			return "", false, err
		}
		out.WriteString(written)
	}
	return out.String(), matters, nil
}

// guarded turns "#pragma once", which means nothing inside another file, into an include guard.
func (b *bundler) guarded(path, source string) (_ string, addedLines int) {
	for line := range lexer.C.Lines(source) {
		if wordsOf(line) != "# pragma once" {
			continue
		}
		n := slices.IndexFunc(b.once, func(other string) bool { return files.Same(other, path) })
		if n < 0 {
			n, b.once = len(b.once), append(b.once, path)
		}
		// A bundle may be bundled again with more headers, so the number alone would not do.
		guard := fmt.Sprintf("BUNDLED_%d_%s", n+1, notInName().ReplaceAllString(filepath.Base(b.once[n]), "_"))
		rest := source[:line.Tokens[0].Start] + source[line.Tokens[2].End():]
		return fmt.Sprintf("#ifndef %s\n#define %[1]s\n%s#endif\n", guard, rest), 2
	}
	return source, 0
}

var (
	notInName  = lazy.Regexp(`\W`)
	hasInclude = lazy.Regexp(`__has_include\s*\(\s*(["<])([^">]+)[">]\s*\)`)
	// ofTheSite matches the headers that a site supplies, which some people write in quotes.
	ofTheSite = lazy.Regexp(`^(?:(?:bits|ext|sys|atcoder)/.*|\w+|(?:std\w+|\w+intrin|assert|complex|ctype|` +
		`errno|fcntl|fenv|float|inttypes|limits|locale|malloc|math|memory|setjmp|signal|strings?|time|` +
		`unistd|wchar|wctype)\.h)$`)
)

// find returns the path of the user's own header that a file includes, or "".
func (b *bundler) find(include lexer.Include, includer, home string) string {
	folders := b.folders
	switch {
	case include.Name == "" || include.Name == "bits/stdc++.h": // a copy of that only stands in for the site's
		return ""
	case filepath.IsAbs(include.Name):
		folders = []string{""}
	case include.Quoted:
		dir, _ := filepath.Split(includer) // not cleaned: ".." after a symlink is for the system to follow
		folders = append([]string{dir, home}, folders...)
	}
	for _, folder := range folders {
		if folder != "" {
			folder = strings.TrimSuffix(folder, "/") + "/"
		}
		if files.IsRegular(folder + include.Name) {
			return folder + include.Name
		}
	}
	return ""
}

// withOwnHeadersPresent answers each __has_include of a header that is inlined, since the site will not have its file.
func (b *bundler) withOwnHeadersPresent(condition, includer, home string) string {
	return hasInclude().ReplaceAllStringFunc(condition, func(question string) string {
		m := hasInclude().FindStringSubmatch(question)
		if b.find(lexer.Include{Name: m[2], Quoted: m[1] == `"`}, includer, home) == "" {
			return question
		}
		return "1"
	})
}

// leave checks a line that stays as it is. It fails for a missing header that the compiler is sure to want.
func (b *bundler) leave(line lexer.Line, place func() string) error {
	var note string
	switch include, isNamed := line.Include(); {
	case line.Directive() != "include":
	case !isNamed:
		note = "a macro names this header, so it is not inlined"
	case strings.HasPrefix(include.Name, "atcoder/"):
		note = include.Name + " is in no folder of include_paths, so only a site that has it can build this"
	case !include.Quoted || ofTheSite().MatchString(include.Name):
	case b.macros.isCertain():
		return fmt.Errorf("%s: cannot find %s, beside it or in a folder of include_paths", place(), include.Name)
	default:
		note = "cannot find " + include.Name + ", which is needed if the condition around it holds"
	}
	if note != "" {
		b.notes = append(b.notes, place()+": "+note)
	}
	return nil
}
