package bundle

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var headers = map[string]string{
	"once.h":      "\ufeff#pragma once // comment\r\nONCE",
	"guard.h":     "// comment\n#if !defined(G)\n#define G\nGUARD\n#include \"once.h\"\n#endif\n",
	"bare.h":      "BARE\n",
	"ping.h":      "#pragma once\n#include \"pong.h\"\nPING\n",
	"pong.h":      "#ifndef P\n#define P 1\n#include \"ping.h\"\nPONG\n#endif\n",
	"endless.h":   "#include \"endless.h\"\n",
	"lib/x/far.h": "#include \"../../once.h\"\nFAR\n",
}

// bundled takes a source in which ";" is a line break, and "+" is "#include ".
func bundled(t *testing.T, source string) (code string, notes []string, err error) {
	t.Chdir(t.TempDir())
	write := func(name, content string) {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range headers {
		write(name, content)
	}
	write("a.cpp", strings.NewReplacer(";", "\n", "+", "#include ").Replace(source))
	return Source("a.cpp", []string{"lib"})
}

func TestWhatIsInlined(t *testing.T) {
	for source, want := range map[string]string{
		`+"once.h";+"./once.h";+<x/far.h>`:                         "ONCE FAR",
		`+"guard.h";+"guard.h";+"once.h"`:                          "GUARD ONCE",
		`+"guard.h";#undef G;+"guard.h"`:                           "GUARD ONCE GUARD",
		`+"bare.h";+"bare.h"`:                                      "BARE BARE",
		`+"ping.h";+"pong.h"`:                                      "PONG PING",
		`// +"once.h";/*;+"once.h";*/;R"(;+"once.h";)"`:            "",
		`#if 0;+"once.h";+"none.h";#else;+"bare.h";#endif`:         "BARE",
		`#if 1;+"bare.h";#else;+"once.h";#endif`:                   "BARE",
		`#ifdef LOCAL;+"once.h";+"none.h";#endif;+"guard.h"`:       "GUARD ONCE",
		`#define LOCAL;#ifdef LOCAL;+"bare.h";#endif`:              "BARE",
		`#ifdef A;+"once.h";+"once.h";#endif;+"once.h";+"once.h"`:  "ONCE ONCE",
		`+"once.h";#ifdef A;+"once.h";#endif`:                      "ONCE",
		`#if __has_include(<x/far.h>);+<x/far.h>;#endif;+"once.h"`: "ONCE FAR",
		`+<once.h>;+"stdio.h";+"vector"`:                           "",
	} {
		code, notes, err := bundled(t, source)
		var got []string
		for word := range strings.FieldsSeq(code) {
			if len(word) > 2 && strings.Contains("ONCE GUARD BARE PING PONG FAR", word) {
				got = append(got, word)
			}
		}
		isLeft := strings.Contains(code, "#pragma") || strings.Contains(code, "__has_include")
		if strings.Join(got, " ") != want || isLeft || notes != nil || err != nil {
			t.Errorf("%s: want %q; got %q, %v and:\n%s", source, want, notes, err, code)
		}
	}
}

func TestWhatCannotBeInlinedIsTold(t *testing.T) {
	for source, want := range map[string]string{
		`#pragma once;+"none.h"`:    "error a.cpp:2: cannot find none.h",
		`+"endless.h"`:              "error endless.h:1: endless.h includes itself",
		`#ifdef A;+"none.h";#endif`: "a.cpp:2: cannot find none.h",
		`+NAME`:                     "a.cpp:1: a macro names this header",
		`+<atcoder/all>`:            "a.cpp:1: atcoder/all is in no folder",
	} {
		_, notes, err := bundled(t, source)
		got := strings.Join(notes, "\n")
		if err != nil {
			got = "error " + err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
