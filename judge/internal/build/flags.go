package build

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// extraFlags are a Request's flags. The user gave their paths from the working
// folder, and tools run in another, so here those are absolute.
type extraFlags struct {
	options   []string // the flags that name no path
	located   []string // the flags that name a path, and the site's macro; a precompiled header is made without them
	libraries []string // which a linker wants after the sources
	folders   []string // searched for headers
	files     []string
}

// The flags of GCC and Clang whose value is a path, in the same word or the next.
var (
	gccFolderFlag = lazy.Regexp(`^(-I|-L|-iquote|-isystem|-idirafter)(.*)`)
	gccFileFlag   = lazy.Regexp(`^(-include|-imacros)(.*)`)
)

func (l *Language) parseFlags(r Request) (extraFlags, error) {
	takesFlags := func(word string) bool { return strings.Contains(word, "{flags}") }
	switch {
	case len(r.Flags) == 0:
		return extraFlags{}, nil
	case !slices.ContainsFunc(slices.Concat(l.Compile, l.Run), takesFlags):
		const format = "%s: language %s takes no flags, as its commands have no {flags}"
		return extraFlags{}, fmt.Errorf(format, r.Name, l.Name)
	case l.family().likeGCC:
		return parseGCCFlags(r.Flags), nil
	}
	var f extraFlags
	for i, word := range r.Flags {
		if namesFile(append([]string{l.Name}, r.Flags...), i+1) {
			word = absolute(word)
			f.files = append(f.files, word)
		}
		f.options = append(f.options, word)
	}
	return f, nil
}

func parseGCCFlags(words []string) (f extraFlags) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		value := func(attached string) string {
			if attached != "" || i+1 == len(words) {
				return attached
			}
			i++
			return words[i]
		}
		folder, file := gccFolderFlag().FindStringSubmatch(word), gccFileFlag().FindStringSubmatch(word)
		switch {
		case folder != nil:
			path := absolute(value(folder[2]))
			f.located, f.folders = append(f.located, folder[1], path), append(f.folders, path)
		case file != nil:
			path := value(file[2])
			if files.Exists(path) { // or else the compiler searches for it, as for bits/stdc++.h
				path = absolute(path)
			}
			f.located, f.files = append(f.located, file[1], path), append(f.files, absolute(path))
		case word == "-D" || word == "-U":
			f.options = append(f.options, word+value(""))
		case strings.HasPrefix(word, "-l"):
			f.libraries = append(f.libraries, "-l"+value(word[2:]))
		case filepath.Ext(word) != "" && files.IsRegular(word): // another source, an object or an archive
			f.libraries, f.files = append(f.libraries, absolute(word)), append(f.files, absolute(word))
		default:
			f.options = append(f.options, word)
		}
	}
	return f
}

func absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path // the tool says that it cannot find it
}

// after returns a language's flags and then f's options. An "--option=value" that
// f gives again is left out, since rustc refuses to take one twice.
func (f extraFlags) after(own []string) []string {
	isGivenAgain := func(flag string) bool {
		name, _, hasValue := strings.Cut(flag, "=")
		return hasValue && strings.HasPrefix(name, "--") && slices.ContainsFunc(f.options, func(option string) bool {
			return option == name || strings.HasPrefix(option, name+"=")
		})
	}
	return append(slices.DeleteFunc(slices.Clone(own), isGivenAgain), f.options...)
}

func (f extraFlags) paths() []string { return slices.Concat(f.folders, f.files) }

// dependencies lists the files that f names, and every path in its folders that an #include
// could stand for. Like imports, it needs no successful build, and lists missing files too.
func (f extraFlags) dependencies(src *source) []string {
	if len(f.paths()) == 0 {
		return nil
	}
	var found []string
	queue := slices.Clone(src.files)
	visit := func(path string) {
		if slices.Contains(found, path) || isSystem(path) {
			return
		}
		found = append(found, path)
		if files.IsRegular(path) {
			data, _ := readCode(path) // the compiler will complain
			queue = append(queue, file{name: path, data: data})
		}
	}
	for _, path := range f.files {
		visit(path)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		folders := f.folders
		if includer := queue[0].name; filepath.IsAbs(includer) {
			folders = append([]string{filepath.Dir(includer)}, folders...)
		}
		for _, include := range lexer.Includes(string(queue[0].data)) {
			for _, folder := range folders {
				visit(filepath.Join(folder, include.Name))
			}
		}
	}
	return found
}

// refuseFlags is for a program that is run as it is.
func refuseFlags(r Request) error {
	if len(r.Flags) == 0 {
		return nil
	}
	return fmt.Errorf("%s is run as it is, so there is no compiler to take the flags", r.Name)
}
