package driver

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/lexer"
)

func TestOutlineOfPython(t *testing.T) {
	const source = `
# class ListNode: pass
def bare(a, *rest): return "def quoted(x): pass"
class Solution:
    class Inner:
        def hidden(self): pass
    def replaced(self): pass
    @staticmethod
    def static(n: int) -> bool: ...
    def typed(
        self, root: 'Optional[TreeNode]',  # a comment, with a comma
        memo: List[str] = [1, 2],
    ) -> None:
        def nested(x): pass
    def documented(self, grid, buf):
        """
        :type grid: List[List[float]]
        :type buf: Destination buffer (List[str])
        :rtype: void Do not return anything.
        """
    def replaced(self, head: ListNode): pass
`
	outline := outlinePython(source, lexer.Python.Blank(source))
	var got []string
	for _, f := range outline.Functions {
		line := fmt.Sprint(f, " ", f.Result.Type)
		for _, p := range f.Params {
			line += fmt.Sprint(" ", p.Type.Type)
		}
		got = append(got, line)
	}
	want := []string{
		"bare(a) ? ?",
		"Solution.replaced(head) ? ListNode",
		"Solution.static(n) bool long",
		"Solution.typed(root, memo) void TreeNode string[]",
		"Solution.documented(grid, buf) void double[][] ?",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"Solution"}, outline.Types); diff != "" {
		t.Error(diff)
	}
}
