package inputlines_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

// Each rule has an input that keeps it and one that breaks it, with "/" for a newline.
var rules = []struct{ description, keeps, breaks string }{
	{"n:1..2e5 L:1..1e9;a[n]:1..1e9;where sum(a)==L", "2 5/2 3", "2 5/2 2"},
	{"n:1..1e4 L:1..1e4;a[n]:1..L;where sum(a) = L", "2 5/2 3", "2 5/5 5"},
	{"n:1..300;a[n]:1..1e6,distinct;where sum(a)==1e6", "2/1 999999", "1/7"},
	{"n:1..1e4;a[n]:-1e9..1e9;where sum(a)==0", "2/-4 4", "1/1"},
	{"n:1..1e4;a[n]:0..99;b[n]:0..99;where sum(a)==sum(b)", "2/1 2/3 0", "1/1/2"},
	{"n:1..1e4;a[n]:1..99;where sum(a)%2==0", "2/1 3", "1/1"},
	{"n:1..1e4;a[n]:0..1e9;where max(a)>=1 && min(a)==0", "2/0 1", "2/0 0"},
	{"n:2..1e4;a[n]:1..1e9;where gcd(a)==1", "2/4 9", "2/4 6"},
	{"n:1..200;a[n]:2..1e6;where prime(a)", "2/2 97", "2/2 91"},
	{"n:1..1e4;a[n]:0..9;b[n]:0..9;where a[i]+b[i]<=9", "2/1 8/8 1", "2/1 8/8 2"},
	{"n:1..1e4;a[n]:0..9;where a[i]!=a[i+1]", "3/1 2 1", "3/1 2 2"},
	{"n:1..1e4;a[n]:0..1;b[n]:0..1;where a!=b", "2/0 1/0 0", "2/0 1/0 1"},
	{"n:1..1e4;a[n]:1..9;where any(a==7) && count(a>4)<=3", "2/7 1", "2/6 1"},
	{"n:1..1e4 m:1..1e4;a[n]:1..2e4;b[m]:1..2e4;where distinct(a,b)", "1 2/1/2 3", "1 2/1/2 1"},
	{"p:2..1e18;where prime(p)", "1000000007", "1000000008"},
	{"x:1..1e18;where square(x)", "49", "50"},
	{"n:1..1e4;a[n]:1..9;where pow2(n)", "2/1 1", "3/1 1 1"},
	{"n:1..1e4 k:1..n;a[n]:1..9;where n%k==0", "2 2/1 1", "3 2/1 1 1"},
	{"a:1..1e18 b:1..1e9;where a%b==0", "12 4", "12 5"},
	{"a:1..1e9 b:1..1e9 c:1..1e9;where distinct(a,b,c) && gcd(a,b)==1 && !(abs(a-c)<5)", "2 3 7", "2 3 6"},
	{"a:0..1e18 b:0..1e18;where 1<=a*b<=1e18", "1000000000 1000000000", "4294967296 4294967297"},
	{"x:0.00..1 y:0.00..1;where x+y==1", "0.07 0.93", "0.07 0.92"},
	{"q:1..1e4;repeat q x1:0..1 y1:0..1 x2:0..1 y2:0..1;where x1!=x2 || y1!=y2", "1/0 1 0 0", "2/0 1 0 0/1 1 1 1"},
	{"q:1..1e4;repeat q 1 l:1..9 r:1..9 or 2 l:1..9;where l<r", "2/1 1 2/2 9", "1/1 2 2"},
	{"n:1..1e4;repeat n x:0..3 y:0..3;sx:0..3 sy:0..3;where x!=sx || y!=sy", "1/0 0/0 1", "2/0 0/1 1/1 1"},
	{"n:1..1e4;repeat n x:1..1e9 y:x..1e9;where distinct(x) && sorted(x)", "2/1 5/2 5", "2/2 5/1 5"},
	{"n:1..1e4;repeat n x:1..999 y:1..999 w:1..9;where distinct(x*999+y)", "2/1 2 1/1 3 1", "2/1 2 1/1 2 5"},
	{"n:1..1e4;repeat n w:1..1e9 v:1..9;where sum(w)==1e9", "2/1 1/999999999 1", "1/5 5"},
	{"n:1..20;repeat n s[1..9]:[a-z] k:1..9;where distinct(s)", "2/ab 1/ba 1", "2/ab 1/ab 2"},
	{"n:1..1e4;a[n]:1..9;repeat n x:0..9;where x!=a[i]", "2/1 2/2/1", "2/1 2/2/2"},
	{"t:1..1e3;repeat t;n:1..1e4,sum<=1e4 s:1..1e5;a[n]:1..1e5;where sum(a)==s", "1/2 3/1 2", "2/1 1/1/1 2/1"},
	{"t:1..1e3;repeat t;n:2..1e4,sum<=1e4;where prime(n);a[n]:1..9", "1/2/1 1", "1/4/1 1 1 1"},
	{`s[1..1e4]:[S.#];where count(s,"S")==1`, ".S#", "S.S"},
	{`s[1..1e4]:[01];where s[1]!="0" && len(s)%3==0`, "100", "010"},
	{`s[2..1e4]:[()];where count(s,"(")*2==len(s) && len(s)%2==0`, ")(", "(("},
	{`s[1..3]:[ab];t[1..3]:[a-c];where s!=t && t!="c"`, "ab/a", "ab/ab"},
	{`c:[LR] k:0..9;where c=="L" || k==0`, "R 0", "R 1"},
	{`h:1..99 w:1..99;where h*w>=3;g[h][w]:[.#SG];where count(g,"S")==1 && count(g,"G")==1 && g[h][w]=="."`,
		"2 2/SG/#.", "2 2/SG/S."},
	{"n:2..1e4;tree n w:1..9;where w!=u", "2/1 2 2", "2/1 2 1"},
	{"repeat 1..100 a:0..9 b:0..9;where a+b>0;0 0", "1 0/0 0", "1 0/0 0/0 0"},
}

func TestRulesValidate(t *testing.T) {
	for _, rule := range rules {
		d, lines := mustDescribe(t, rule.description), strings.NewReplacer("/", "\n")
		if err := d.Validate([]byte(lines.Replace(rule.keeps)), false); err != nil {
			t.Errorf("%s: %s: %v", rule.description, rule.keeps, err)
		}
		if d.Validate([]byte(lines.Replace(rule.breaks)), false) == nil {
			t.Errorf("%s allows %s", rule.description, rule.breaks)
		}
	}
}

func TestRulesAreMetAtEverySize(t *testing.T) {
	for _, rule := range rules {
		t.Run(rule.description, func(t *testing.T) {
			t.Parallel()
			d, seen := mustDescribe(t, rule.description), map[string]bool{}
			for seed := range uint64(30) {
				limit := inputlines.Size{Length: int64(seed), Magnitude: 1 << min(2*seed+1, 62)}
				data, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), limit)
				if err == nil {
					err = d.Validate(data, false)
				}
				if seen[string(data)] = true; err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			if len(seen) < 6 {
				t.Errorf("only %d of the inputs differ", len(seen))
			}
			for _, e := range d.Extremes()[1:2] {
				if _, err := e.Make(inputlines.Size{Length: 2000, Magnitude: 1 << 62}); err != nil {
					t.Errorf("%s: %v", e.Words, err)
				}
			}
		})
	}
}

func TestShrinkingKeepsAnEquation(t *testing.T) {
	for description, c := range map[string]struct{ from, needs, want string }{
		"n:1..99 L:1..999;a[n]:1..99;where sum(a)==L": {"4 120\n50 7 60 3\n", "7", "1 7\n7\n"},
		"n:1..99;a[n]:0..99;where sum(a)==50":         {"4\n20 7 20 3\n", " 7", "2\n43 7\n"},
		`s[1..99]:[a-zS];where count(s,"S")==1`:       {"helloSworld\n", "w", "Sw\n"},
		"p:2..1e9;where prime(p)":                     {"999999937\n", "", "2\n"},
		"n:2..9;a[n]:1..99;unchecked a is tidy":       {"3\n40 50 60\n", "", "2\n1 2\n"},
	} {
		got, err := mustDescribe(t, description).Shrink([]byte(c.from), func(data []byte) (bool, error) {
			return strings.Contains(string(data), c.needs), nil
		})
		if err != nil || len(got) > len(c.want)+1 || c.needs == "" && string(got) != c.want {
			t.Errorf("%s: got %q, %v; want something like %q", description, got, err, c.want)
		}
	}
}

func TestBadRulesAreExplained(t *testing.T) {
	for description, want := range map[string]string{
		"n:1..9;where n":                       "want a comparison",
		"n:1..9;where m>1":                     `"m" is not a number, or the name`,
		"n:1..9;where 1<2":                     "it names no value",
		"n:1..9;where sum(n)>1":                "sum needs an array",
		"n:1..9;where odd(n)":                  "there is no function odd",
		"s[3]:[01];where s[1]==0":              `write it as "0"`,
		"s[3]:[01];where count(s,1)==1":        `write a character as "0"`,
		`s[3]:[01];where count(s,"01")==1`:     "one character",
		`g[2][2]:[01];where g[1]=="0"`:         "g is a grid",
		"n:24..28;where prime(n)":              "the rule 'prime(n)' could not be met",
		"n:1..2e5;a[n]:1..9;where sum(a)<n":    "the rule 'sum(a)<n' could not be met",
		"n:1..2e5;a[n]:1..9;where a*a==2":      "the rule 'a*a==2' could not be met",
		"n:1..9;where n>5;where n<5;a[n]:1..1": "could not be met",
	} {
		d, err := describe(description)
		if err == nil {
			_, _, err = d.Generate(rand.New(rand.NewPCG(1, 1)), inputlines.Size{Length: 3, Magnitude: 9})
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", description, err, want)
		}
	}
}

func TestGuessesAreGeneratedButNotDemanded(t *testing.T) {
	for guessed, c := range map[string]struct{ strict, breaks string }{
		"a[3]:1..9,sorted?,distinct?":        {"a[3]:1..9,sorted,distinct", "2 2 1"},
		"repeat 2 distinct? x:1..2":          {"repeat 2 distinct x:1..2", "1\n1"},
		"graph 4 3 connected? multi? loops?": {"graph 4 3 connected", "1 1\n1 2\n1 2"},
		"p:1..99;where? prime(p)":            {"p:1..99;where prime(p)", "4"},
	} {
		d, strict := mustDescribe(t, guessed), mustDescribe(t, c.strict)
		if err := d.Validate([]byte(c.breaks), false); err != nil {
			t.Errorf("%s: %v", guessed, err)
		}
		for seed := range uint64(50) {
			data, _, _ := d.Generate(rand.New(rand.NewPCG(seed, 0)), inputlines.Unbounded)
			if err := strict.Validate(data, false); err != nil {
				t.Errorf("%s: %q: %v", guessed, data, err)
			}
		}
	}
}

func TestRowsOfTheirOwnLengthAndTriangles(t *testing.T) {
	for description, sample := range map[string]string{
		"n:1..30;repeat n k:0..5 a[k]:1..9": "2\n0\n2 1 1\n",
		"n:2..30;repeat n-1 d[n-i]:1..9":    "3\n1 2\n3\n",
		"n:1..30;repeat n d[i]:1..9":        "2\n1\n2 3\n",
		"where x:1..9":                      "where 3\n", // a literal, as release 2 read it
	} {
		d := mustDescribe(t, description)
		if err := d.Validate([]byte(sample), false); err != nil {
			t.Errorf("%s: %v", description, err)
		}
		for _, e := range d.Extremes() {
			if made, err := e.Make(inputlines.Unbounded); err != nil || d.Validate(made.Data, false) != nil {
				t.Errorf("%s: %s: %q, %v", description, e.Words, made.Data, err)
			}
		}
	}
}
