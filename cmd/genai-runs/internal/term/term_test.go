package term

import (
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrintLineEscapesControlCharacters(t *testing.T) {
	for useColor, expected := range map[bool]string{
		true: "\x1b[31ma\\u001b[2J\x1b[0m\\t\ufffd\n", false: "a\\u001b[2J\\t\ufffd\n",
	} {
		var out strings.Builder
		p := NewPrinter(&out)
		assert.False(t, p.UseColor)
		p.UseColor = useColor
		p.PrintLine(Red.Apply("a\x1b[2J"), Plain.Apply("\t\x9b"))
		require.NoError(t, p.Flush())
		assert.Equal(t, expected, out.String())
	}
}

func TestTableMeasuresColumnsNotBytes(t *testing.T) {
	var out strings.Builder
	p, table := NewPrinter(&out), NewTable("TOOL", ">N")
	table.AddRow(Plain.Apply("検索する"), Plain.Apply("1"))
	table.AddRow(Plain.Apply("é"), Plain.Apply("100"))
	table.Print(p)
	require.NoError(t, p.Flush())
	assert.Equal(t, "TOOL        N\n検索する    1\né         100\n", out.String())
	assert.Equal(t, "検索…", Truncate("検索する", 6))
}

func TestProgressAppearsAfterDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		progress := NewProgress(&out)
		progress.isTerminal = true
		progress.scheduleUpdate()
		progress.Update(1, 4)
		time.Sleep(time.Second)
		progress.Update(2, 4)
		progress.Update(4, 4)
		assert.Equal(t, "\rReading... 50%\r              \r", out.String())

		out.Reset()
		progress = NewProgress(&out)
		for second := range 7 {
			progress.Update(1, 4)
			progress.ShowStatus(strconv.Itoa(second))
			time.Sleep(time.Second)
		}
		assert.Equal(t, "5\n", out.String(), "a pipe gets only status lines")
	})
}
