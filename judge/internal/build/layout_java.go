package build

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
)

const javaImports = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.util.concurrent.atomic.*; import java.io.*; import java.math.*; "

var (
	javaMain    = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	javaPublic  = regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)`)
	javaPackage = regexp.MustCompile(`^\s*package\s+([\pL\pN_$.]+)\s*;`)
	javaHeader  = regexp.MustCompile(`^(?:\s*(?:package|import)\b[^;]*;)*`)
)

// layOutJava copies each file under the name that javac insists on, and finds
// the class to start. What it adds goes on existing lines, so numbers hold.
func layOutJava(src *source, sig *signature.Signature) (layout, error) {
	l := layout{aliases: map[string]string{}}
	sources, codes := make([][]byte, len(src.files)), make([][]byte, len(src.files))
	for i, f := range src.files {
		sources[i], _ = text.Decode(f.data)
		codes[i] = blanked(sources[i], commentOrLiteral)
		mains := owners(codes[i], javaMain)
		if l.class == "" && len(mains) > 0 {
			chosen := slices.IndexFunc(mains, func(types []string) bool { return slices.Equal(types, []string{publicType(codes[i])}) })
			l.class = qualified(codes[i], mains[max(chosen, 0)])
		}
	}
	if l.class == "" && sig == nil {
		return l, errors.New("no class has a main method")
	}
	if l.class == "" {
		types, ok := ownerOf(codes[0], sig)
		if !ok {
			return l, noEntryPoint(sig)
		}
		headerEnd := javaHeader.FindIndex(codes[0])[1]
		opening, closing := " "+javaImports, ""
		if len(types) == 0 {
			types, opening, closing = []string{"CpjudgeSolution"}, opening+"class CpjudgeSolution { ", "\n}\n"
			codes[0] = codes[0][:headerEnd] // whatever was public is a member now
		}
		sources[0] = slices.Concat(sources[0][:headerEnd], []byte(opening), sources[0][headerEnd:], []byte(closing))
		l.class, l.wrapped = "CpjudgeDriver", true
		l.generated = []file{{"CpjudgeDriver.java", fmt.Appendf(driver("CpjudgeDriver.java"),
			"class CpjudgeTarget { static final java.lang.String OWNER = %q, METHOD = %q; }\n", qualified(codes[0], types), sig.Method)}}
	}
	for i, f := range src.files {
		l.aliases[f.name] = f.name
		if publicType(codes[i]) != "" || !strings.HasSuffix(f.name, ".java") {
			l.aliases[f.name] = cmp.Or(publicType(codes[i]), "Main") + ".java"
		}
		l.generated = append(l.generated, file{l.aliases[f.name], sources[i]})
	}
	for _, f := range l.generated {
		l.made = append(l.made, f.name)
	}
	return l, nil
}

func publicType(code []byte) string {
	for _, m := range javaPublic.FindAllSubmatchIndex(code, -1) {
		if before := string(code[:m[0]]); strings.Count(before, "{") == strings.Count(before, "}") {
			return string(code[m[2]:m[3]])
		}
	}
	return ""
}

func qualified(code []byte, types []string) string {
	name := strings.Join(types, "$")
	if m := javaPackage.FindSubmatch(code); m != nil {
		return string(m[1]) + "." + name
	}
	return name
}
