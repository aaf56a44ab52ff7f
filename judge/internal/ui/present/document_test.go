package present

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"

	"cpjudge/judge"
)

const (
	oddName   = "=a,\"b\"\n]]><&\x1b"
	solutions = 500
)

// filled returns the text of a Document that is too long to be kept in memory.
func filled(t *testing.T, d *Document) []byte {
	t.Helper()
	defer d.Close()
	failure := judge.CaseResult{Name: oddName, Verdict: judge.WA, Message: strings.Repeat("x", 2000)}
	for range solutions {
		d.Add(oddName, judge.Result{Verdict: judge.WA, Cases: []judge.CaseResult{failure}})
	}
	if d.body.file == nil {
		t.Error("it is all in memory")
	}
	var text bytes.Buffer
	if err := d.Print(&text); err != nil {
		t.Fatal(err)
	}
	if bytes.ContainsRune(text.Bytes(), '\x1b') {
		t.Error("it holds an escape character")
	}
	return text.Bytes()
}

func TestLongJSON(t *testing.T) {
	var got struct{ Solutions []struct{ Source string } }
	err := json.Unmarshal(filled(t, NewJSON(true)), &got)
	if err != nil || len(got.Solutions) != solutions || got.Solutions[0].Source != oddName {
		t.Errorf("got %d solutions, error %v", len(got.Solutions), err)
	}
}

func TestLongJUnit(t *testing.T) {
	text := filled(t, NewJUnit())
	var got struct {
		Failures int        `xml:"failures,attr"`
		Suites   []struct{} `xml:"testsuite"`
	}
	if err := xml.Unmarshal(text, &got); err != nil || got.Failures != solutions || len(got.Suites) != solutions {
		t.Errorf("got %d failures in %d suites, error %v", got.Failures, len(got.Suites), err)
	}
	if !IsJUnit(bytes.NewReader(text)) {
		t.Error("it is not known as ours")
	}
	if IsJUnit(bytes.NewReader(append(text, "<!-- mine -->\n"...))) {
		t.Error("an edited report is taken for ours")
	}
}

func TestLongCSV(t *testing.T) {
	text := filled(t, NewCSV())
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) != 1+solutions {
		t.Fatalf("got %d rows, error %v", len(rows), err)
	}
	if !IsCSV(bytes.NewReader(text)) {
		t.Error("it is not known as ours")
	}
}

func TestFormulaStaysText(t *testing.T) {
	for _, cell := range []string{"=1", "+1", "-1", "@a", "\t=1", "\r=1", "  =1"} {
		if got := textCell(cell); got != "'"+cell {
			t.Errorf("textCell(%q) = %q", cell, got)
		}
	}
}
