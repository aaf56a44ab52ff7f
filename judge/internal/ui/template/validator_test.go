package template

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

// In these, ";" parts the lines.
var validated = []string{
	"n:1..6,even k:-3..n/2,!=0; a[n]:-4..4,sorted; p[n]:perm,!=i; b[n]:1..p[i]; x:(0-n)/4..2^k",
	"t:1..3; repeat t; n:1..4,sum<=7 m:1..3,sum(n*m)<=12; a[n]:0..4,sum<=15; s[1..3]:[ab],sum(len(s)^2)<=12",
	"n:2..5; tree n from=0 w:1..3; m:0..6; graph n m dag",
	"n:1..4 m:0..6; graph n m connected ordered",
	"n:1..3 m:0..5; graph n m directed loops; graph n m multi",
	"n:1..4 q:1..4; repeat q 1 i:1..n x:0..3,sum<=4 or 1 y:0..2 or 2 l:1..n r:l..n; where l!=r || n==1",
	"repeat 1..3 distinct a:0..2 b:0..1; 0 0",
	"repeat 1..3; n:0..2; a[n]:1..3,distinct; end",
	"x:0.0..2 y:x..3/2 v[0..3]:1..3; c:[LR] op:add|del; s[3]:[cba],sorted; where x+0.1!=y",
	"n:1..4; a[n]:1..5,distinct?; where? sum(a)>3; where max(a)>2 && a[i]!=a[i+1]; unchecked anything",
	"n:1..30 k:1..5; where prime(n) || square(n) || pow2(n+1); where n%k!=1 && !(abs(n-9)<k) && gcd(n,k)<3",
	`n:1..2 m:2..3; g[n][m]:[.S]; where count(g,"S")==1 && g[1][2]=="."; s[2]:[ab] t[1..2]:[ab]; where s>t && s!="ba"`,
	"n:1..3; repeat n x:1..5 y:1..5; where x!=y+i; z:1..5; where distinct(x,z) && sorted(y) && any(x>y) && min(x)<4",
	"n:1..3; a[n]:1..6; b[n]:1..6; where a!=b && a<=b && count(a>2)<2 && gcd(b)==1 && len(a)+sum(a*b)<30",
	"n:1..3; repeat n sum[1..2]:[ab]; where distinct(sum); given:1..3 times:given..3",
	"n:1..6; -only small n:1..3; a[n]:1..3; -only small where sum(a)!=4",
}

// driver gives a validator each input in turn, in one process, and prints its exit statuses.
const driver = `
import io, json, sys
source, inputs = json.load(sys.stdin)
definitions, call = source.rstrip().rsplit("\n", 1)
exec(definitions, scope := {})
sys.stderr, real = io.StringIO(), sys.stderr
try:
    for text in inputs:
        sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
        try:
            exec(call, scope)
        except SystemExit as end:
            print(end.code)
finally:
    sys.stderr = real
`

func describe(t *testing.T, lines string) *inputlines.Description {
	d := new(inputlines.Description)
	for line := range strings.SplitSeq(lines, "; ") {
		if err := d.AddLine(strings.Fields(line)...); err != nil {
			t.Fatal(err)
		}
	}
	return d.For("small/1")
}

func accepted(t *testing.T, d *inputlines.Description, inputs []string) (all []bool) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	source, err := Validator([]*inputlines.Description{d})
	if err != nil {
		t.Fatal(err)
	}
	job, _ := json.Marshal([]any{source, inputs})
	cmd := exec.CommandContext(t.Context(), "python3", "-c", driver)
	cmd.Stdin = strings.NewReader(string(job))
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, out, source[len(validatorLibrary):])
	}
	for status := range strings.FieldsSeq(string(out)) {
		all = append(all, status == "42")
	}
	return all
}

// mutated changes a word, or drops or repeats a line, and keeps the layout strict.
func mutated(r *rand.Rand, input string) string {
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	at := r.IntN(len(lines))
	words := strings.Split(lines[at], " ")
	i, all := r.IntN(len(words)), strings.Fields(input)
	n, err := strconv.Atoi(words[i])
	switch choice := r.IntN(8); {
	case lines[at] == "":
	case choice == 0 && len(lines) > 1:
		return strings.Join(slices.Delete(lines, at, at+1), "\n") + "\n"
	case choice == 1:
		return input + lines[at] + "\n"
	case choice == 2:
		words[i] = all[r.IntN(len(all))]
	case err == nil:
		words[i] = strconv.Itoa(n + r.IntN(5) - 2)
	default:
		word := []byte(words[i])
		word[r.IntN(len(word))] = "abcS.1"[r.IntN(6)]
		words[i] = string(word)
	}
	lines[at] = strings.Join(words, " ")
	return strings.Join(lines, "\n") + "\n"
}

func TestValidatorAgreesWithTheLines(t *testing.T) {
	for seed, lines := range validated {
		t.Run(lines, func(t *testing.T) {
			t.Parallel()
			d, r := describe(t, lines), rand.New(rand.NewPCG(uint64(seed), 0))
			var inputs []string
			for range 60 {
				data, _, err := d.Generate(r, inputlines.Size{Length: 9, Magnitude: 30})
				if err != nil {
					t.Fatal(err)
				}
				inputs = append(inputs, string(data))
				for range 8 {
					inputs = append(inputs, mutated(r, string(data)))
				}
			}
			got := accepted(t, d, inputs)
			if len(got) != len(inputs) || !slices.Contains(got, false) {
				t.Fatalf("got %v for %d inputs, want some to be invalid", got, len(inputs))
			}
			for i, input := range inputs {
				if err := d.Validate([]byte(input), false); got[i] != (err == nil) && !loose.MatchString(input) {
					t.Fatalf("%q: the validator accepts it: %v, but the lines say %v", input, got[i], err)
				}
			}
		})
	}
}

// loose finds what a mutation may leave and only a strict reader minds: a real such as 010, or a stray blank line.
var loose = regexp.MustCompile(`(?:^|\s)(?:0\d|\.\d|\d+\.\s)|(?:^|[^0]\n|\n\n)\n`)

func TestValidatorIsStrict(t *testing.T) {
	inputs := []string{
		"2\n0 2\n", "+2\n0 2\n", "02\n0 2\n", "2\n-0 2\n", "2\n0  2\n", "2 \n0 2\n", "2\n 0 2\n", "2\n0\t2\n",
		"2\n0 2", "2\n0 2\n\n", "2\n\n0 2\n", "2\r\n0 2\r\n", "2 0 2\n", "",
	}
	for i, isAccepted := range accepted(t, describe(t, "n:1..3; a[n]:0..2"), inputs) {
		if isAccepted != (i == 0) {
			t.Errorf("%q: accepted is %v", inputs[i], isAccepted)
		}
	}
}
