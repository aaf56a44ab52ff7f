// Command planted solves small problems: "planted NAME" correctly, and
// "planted NAME bug" with a typical mistake.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

var (
	in  = bufio.NewScanner(os.Stdin)
	bug = len(os.Args) > 2
)

func word() string {
	in.Scan()
	return in.Text()
}

func number() int {
	n, _ := strconv.Atoi(word())
	return n
}

func numbers(n int) []int {
	a := make([]int, n)
	for i := range a {
		a[i] = number()
	}
	return a
}

// either marks where a bug is planted: it picks wrong in the buggy version.
func either[T any](right, wrong T) T {
	if bug {
		return wrong
	}
	return right
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// problems holds a solver for each name. Its comment says what it computes.
var problems = map[string]func() any{
	"overflow": func() any { // the sum
		sum := 0
		for _, a := range numbers(number()) {
			sum += a
		}
		return either(sum, int(int32(sum)))
	},
	"ties": func() any { // the first position of the maximum
		a := numbers(number())
		best := 0
		for i := range a {
			if either(a[i] > a[best], a[i] >= a[best]) {
				best = i
			}
		}
		return best
	},
	"negatives": func() any { // the maximum
		largest := slices.Max(numbers(number()))
		return either(largest, max(largest, 0))
	},
	"off-by-one": func() any { // how many values are at most k
		n, k := number(), number()
		total := 0
		for _, a := range numbers(n) {
			total += oneIf(either(a <= k, a < k))
		}
		return total
	},
	"boundary": func() any { // n, from a table
		n := number()
		return either(n, n%1_000_000)
	},
	"star": func() any { // the largest degree in a tree
		degree := make([]int, number()+1)
		for _, v := range numbers(2 * (len(degree) - 2)) {
			degree[v]++
		}
		return either(slices.Max(degree), min(slices.Max(degree), 4))
	},
	"depth": func() any { // of a tree given by parents
		depth := []int{0, 0}
		for _, parent := range numbers(number() - 1) {
			depth = append(depth, depth[parent]+1)
		}
		return either(slices.Max(depth), slices.Max(depth)%5)
	},
	"components": func() any { // of a graph, which need not be a forest
		n, m := number(), number()
		root := make([]int, n+1)
		components := n
		find := func(v int) int {
			for root[v] != 0 {
				if above := root[root[v]]; above != 0 {
					root[v] = above
				}
				v = root[v]
			}
			return v
		}
		for range m {
			u, v := find(number()), find(number())
			if u != v {
				root[u] = v
				components--
			}
		}
		return either(components, n-m)
	},
	"stale": func() any { // the number of distinct values, in each of t tests
		var answers []int
		seen := map[int]bool{}
		for range number() {
			seen = either(map[int]bool{}, seen)
			for _, a := range numbers(number()) {
				seen[a] = true
			}
			answers = append(answers, len(seen))
		}
		return answers
	},
	"overlap": func() any { // the occurrences of "aba"
		s := word()
		total := 0
		for i := range s {
			total += oneIf(strings.HasPrefix(s[i:], "aba"))
		}
		return either(total, strings.Count(s, "aba"))
	},
	"wrap": func() any { // the walls with a wall to their right
		n, m := number(), number()
		cells := ""
		for range n {
			cells += word()
		}
		total := 0
		for i := 1; i < len(cells); i++ {
			total += oneIf(cells[i-1:i+1] == "##" && either(i%m != 0, true))
		}
		return total
	},
	"inverse": func() any { // where 1 is in a permutation
		p := numbers(number())
		return either(slices.Index(p, 1)+1, p[0])
	},
	"table": func() any { // the last value, from an array that is too small
		a := numbers(number())
		return a[:either(len(a), min(len(a), 100_000))][len(a)-1]
	},
	"mask": func() any { // how many values there are, by their bits in a word
		n := len(numbers(number()))
		return either(n, n-oneIf(n == 65))
	},
	"crash": func() any { // the quotient of each range's ends, where that is defined
		n, q := number(), number()
		a := numbers(n)
		total := 0
		for range q {
			l, r := number(), number()
			if bug && l != r || a[r-1] != 0 {
				total += a[l-1] / a[r-1]
			}
		}
		return total
	},
}

func main() {
	in.Buffer(nil, 1<<24)
	in.Split(bufio.ScanWords)
	fmt.Println(problems[os.Args[1]]())
}
