package importer

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkStatement(b *testing.B) {
	for name, line := range map[string]string{"numbers": "1 2 3\n", "words": "ab cd\n", "fences": "\n```\n"} {
		for _, size := range []int{1e6, 1e7} {
			statement := "Sample Input\n" + strings.Repeat(line, size/len(line)) + "Sample Output\n1\n"
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, err := ReadText("statement", strings.NewReader(statement)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkMethodStatement(b *testing.B) {
	const constraints = "Constraints:\n1 <= a.length <= 108\n0 <= a[i] <= 9\n"
	for _, size := range []int{1e6, 1e7} {
		for name, examples := range map[string]string{
			"one":  "Input: a = [1" + strings.Repeat(",1", size/2) + "]\nOutput: 1\n",
			"many": strings.Repeat("Input: a = [1,2,3,4,5,6,7,8]\nOutput: 12\n", size/40),
		} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, err := ReadText("statement", strings.NewReader(examples+constraints)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
