package build

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var javaFamily = family{layOut: layOutJava, syntax: lexer.Java, dependencies: javaDependencies, startsInClass: true}

// layOutJava copies each file under the name that javac insists on, and finds the class to start.
func layOutJava(src *source, sig *signature.Signature) (layout, error) {
	user := src.forDriver()
	var wrapped driver.Wrapped
	if sig != nil {
		var err error
		if wrapped, err = driver.Java(user, sig); err != nil {
			return layout{}, err
		}
	}
	mains := []string{driver.JavaMain}
	if wrapped.Plan == nil {
		if mains = []string{src.class}; src.class == "" {
			mains = driver.JavaMainClasses(user)
		}
		for _, f := range user.Files {
			wrapped.Files = append(wrapped.Files, driver.File{Name: driver.JavaFileName(f), Data: f.Data})
		}
	}
	switch {
	case len(mains) == 0:
		return layout{}, errors.New("no class has a main method")
	case len(mains) > 1:
		return layout{}, &ambiguity{mains, "make one of those classes public"}
	}
	l := wrappedLayout(wrapped).compilingAll()
	l.class, l.aliases = mains[0], map[string]string{}
	for i, f := range user.Files {
		l.aliases[f.Name] = wrapped.Files[i].Name
	}
	return l, nil
}

// javaDependencies goes by the classes built, since javac reports nothing and
// each may have come from a file beside the source.
func javaDependencies(out string) ([]string, error) {
	var dependencies []string
	err := fs.WalkDir(os.DirFS(out), ".", func(path string, _ fs.DirEntry, err error) error {
		if class, ok := strings.CutSuffix(path, ".class"); ok && !strings.Contains(class, "$") {
			dependencies = append(dependencies, class+".java")
		}
		return err
	})
	return dependencies, err
}
