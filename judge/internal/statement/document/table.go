package document

import (
	"slices"

	"golang.org/x/net/html"
)

// headedCells returns the cells of a table of preformatted blocks, each after
// the head of its column. It returns nil for any other element.
func headedCells(n *html.Node) (cells []*html.Node) {
	if n.Data != "table" || find(n, isTag("table")) != nil || find(n, isTag("pre")) == nil {
		return nil
	}
	var heads []*html.Node
	for row := range n.Descendants() {
		if !isTag("tr")(row) {
			continue
		}
		inRow := slices.DeleteFunc(slices.Collect(row.ChildNodes()), func(cell *html.Node) bool {
			return cell.Type != html.ElementNode
		})
		switch {
		case find(row, isTag("pre")) == nil && (heads == nil || len(cells) > 0):
			heads = inRow
		case len(inRow) != len(heads) || len(heads) < 2:
			return nil
		default:
			for i, cell := range inRow {
				cells = append(cells, heads[i], cell)
			}
		}
	}
	return cells
}
