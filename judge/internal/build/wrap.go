package build

import (
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

// forDriver returns the source in UTF-8, which it must be to have code added to it.
func (s *source) forDriver() driver.Source {
	user := driver.Source{Folder: s.folder, Neighbour: s.readNeighbour}
	for _, f := range s.files {
		user.Files = append(user.Files, driver.File{Name: f.name, Data: text.Decode(f.data)})
	}
	return user
}

// readNeighbour reads a file by its path from the source's folder. In the sandbox it must be among the copies.
func (s *source) readNeighbour(name string) (code string, ok bool) {
	path := filepath.Join(s.dir, name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !strings.HasPrefix(path, s.copyRoot+"/") {
		return "", false
	}
	data, err := readCode(path)
	return string(text.Decode(data)), err == nil
}

// wrappedLayout writes the files, and does not yet say which to compile.
func wrappedLayout(wrapped driver.Wrapped) layout {
	l := layout{plan: wrapped.Plan}
	for _, f := range wrapped.Files {
		l.generated = append(l.generated, file{name: f.Name, data: f.Data})
	}
	return l
}

// compilingAll gives the compiler every generated file.
func (l layout) compilingAll() layout {
	for _, f := range l.generated {
		l.made = append(l.made, f.name)
	}
	return l
}

// layOutScript is for an interpreter, which checks the user's own file and runs the driver in its place.
func layOutScript(wrap func(driver.Source, *signature.Signature) (driver.Wrapped, error)) layOutFunc {
	return func(src *source, sig *signature.Signature) (layout, error) {
		plain := plainLayout(src)
		if sig == nil {
			return plain, nil
		}
		wrapped, err := wrap(src.forDriver(), sig)
		if wrapped.Plan == nil {
			return plain, err
		}
		l := wrappedLayout(wrapped)
		l.given, l.driver, l.driverArgs = plain.given, wrapped.Files[0].Name, wrapped.Args
		return l, nil
	}
}
