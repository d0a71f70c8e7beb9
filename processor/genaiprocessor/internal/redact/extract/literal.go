package extract

import (
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/classify"
	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/document"
)

// extractLiteral yields the scalars of the array or object at offset start, which is under a label.
// isLiteral is false if the text there is not one.
func (c *Context) extractLiteral(under column, start int) (isLiteral, isSensitive bool) {
	if start < c.literalEnd {
		return true, false
	}
	result := c.Tree.Parse(c.Text, start)
	c.ReadBytes += result.End - start
	hasString := false
	for i := range c.Tree.Nodes {
		hasString = hasString || c.Tree.Nodes[i].Kind == document.String
	}
	// An array with expressions is more often a parenthesized expression or a list of calls.
	if result.HasExpressions && c.Tree.Nodes[0].Kind == document.Array {
		return false, false
	}
	if !hasString && (result.HasExpressions || result.Status != document.Complete) {
		return false, false
	}
	c.literalEnd = result.End
	return true, c.yieldTree(&c.Tree, under)
}

// ExtractTree yields the labeled scalars of tree, which was parsed from c.Text.
func (c *Context) ExtractTree(tree *document.Tree) { c.yieldTree(tree, column{}) }

func (c *Context) yieldTree(tree *document.Tree, under column) (isSensitive bool) {
	c.labels = append(c.labels[:0], under.label)
	for index := 1; index < len(tree.Nodes); index++ {
		c.labels = append(c.labels, c.Classify(tree.GetKey(index)))
	}
	LabelTree(tree, c.labels, c.Classify)
	for index, node := range tree.Nodes {
		if (node.Kind == document.String || node.Kind == document.Number) && c.labels[index].IsSensitive() {
			field := column{tree.GetKey(index), c.labels[index]}
			isSensitive = c.yield(field, int(node.Start), int(node.End), classify.SyntaxLiteral) || isSensitive
		}
	}
	return isSensitive
}
