package runs_test

import (
	"encoding/json/v2"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-genai/otelcol-genai/test/internal/recording"
)

func importRecordings(t *testing.T) string {
	t.Helper()
	directory, args := t.TempDir(), []string{"import"}
	for _, file := range recording.LoadMatching("*", 0) {
		args = append(args, writeTempFile(t, file.Name, file.JSON))
	}
	runCLI(t, directory, args...)
	return directory
}

func TestPageShowsEveryRecording(t *testing.T) {
	directory := importRecordings(t)
	runs := listRuns(t, directory)
	p := openPage(t, writeReport(t, directory))
	for _, run := range runs {
		p.runScript(fmt.Sprintf("location.hash = %q", url.QueryEscape(run.ID)))
		p.waitForText("#sheet .heading", run.ID)
		assert.Equal(t, run.ModelCalls+run.ToolCalls, p.countElements(".row.counts"), run.ID)
		p.runScript(`for (const row of [...document.querySelectorAll(".row.counts")].slice(0, 2)) row.click()`)
		p.click("#sheet .actions a")
		p.waitUntil(fmt.Sprintf(`$("#conversation .turn[data-key='%s']").checkVisibility()`, run.ID))
	}
	p.click("#to-overview")
	p.waitUntil(fmt.Sprintf(`Math.abs(/\$([\d.]+)/.exec($("#overview .tiles").innerText)[1] - %f) < 0.005`,
		sumRuns(runs).Cost))
}

func TestPageSearchAgreesWithCommand(t *testing.T) {
	directory := importRecordings(t)
	forEachSource(t, directory, func(p *page) {
		for _, query := range []string{
			"connectionerror", "PR-10482 tool:enrich", `"flood zone" has:tools is:failed`, "is:suspect",
			"model:gpt is:failed",
			`"""record_id"":" until:2099-01-01`, "parcel is:unfinished",
		} {
			var expected []summary
			require.NoError(p.t, json.Unmarshal([]byte(runCLI(p.t, directory, "search", query, "--json")), &expected))
			require.NotEmpty(p.t, expected, query)
			p.load("q=" + url.QueryEscape(query))
			p.waitForText("#matches", " run")
			assert.Equal(p.t, len(expected), p.countElements(".run"), query)
		}
	})
}

func TestLinksAndHistory(t *testing.T) {
	forEachSource(t, writeSampleDirectory(t), func(p *page) {
		for _, fragment := range []string{firstTurnID[:12], "run=" + firstTurnID + "&q=is:failed"} {
			p.load(fragment)
			p.waitForText("#sheet .heading", firstTurnID)
		}
		p.click("[data-key=t1]")
		p.click("#to-overview")
		p.waitForText("#overview", "Cost by user")
		p.runActions(chromedp.Reload())
		p.waitForText("#overview", "Cost by user")
		p.runScript("history.back()")
		p.waitForText("#detail h3", "run_shell")
		p.runScript("history.back()")
		p.waitForText("#detail h3", "sonnet")

		for fragment, expected := range map[string]string{"ffff": "Run not found", "old": "ambiguous"} {
			p.load(fragment)
			p.waitForText("#sheet", expected)
			assert.Zero(p.t, p.countElements(".row"))
		}
	})
}

func TestSearchSortAndKeyboard(t *testing.T) {
	forEachSource(t, writeSampleDirectory(t), func(p *page) {
		p.waitForText("#matches", "43 runs")
		p.runScript(`document.querySelector("#run-list").scrollTop = 1000;
			const order = document.querySelector("#order");
			order.value = "cost"; order.dispatchEvent(new Event("input"))`)
		p.waitForText("#sheet .heading", "old-39")
		p.waitUntilOnScreen(".run[data-key=old-39]")

		p.pressKeys("/12345 user:u1")
		p.waitForText("#matches", "1 of 43 runs")
		p.waitUntil(`$(".run mark").innerText === "12345"`)
		p.waitForText("#detail", "Where is order 12345?")
		assert.Regexp(p.t, `Input\s+\$0.7500\s+Output\s+\$0.2500`, p.getText("#detail .buckets"))
		p.pressKeys(kb.ArrowDown + kb.Enter + kb.ArrowDown)
		p.waitForText("#detail .json-text", "cd /\nls \"a b\"")
		p.runScript(`navigator.clipboard.writeText = async (text) => { window.copied = text; }`)
		p.click(".json-text .copy")
		p.waitUntil(`window.copied === 'cd /\nls "a b"'`)
	})
}

func TestFailureIsSelectedAndOnScreen(t *testing.T) {
	forEachSource(t, writeSampleDirectory(t), func(p *page) {
		p.load(longRunID)
		p.waitForText("#detail", "call_500")
		p.waitUntilOnScreen(".row[data-key=c500][aria-selected=true]")
	})
}

func TestConversationAndOverview(t *testing.T) {
	forEachSource(t, writeSampleDirectory(t), func(p *page) {
		p.waitForText("#detail .change", "It is 10:01.")
		p.click("#sheet .actions a")
		p.waitForText("#conversation", "2 runs")
		assert.Regexp(p.t, `(?s)order 12345.*In Leipzig.*total \$1.0000.*run_shell.*Refund it.*Done.*total \$3.0000`,
			p.getText("#conversation"))

		p.click("#to-overview")
		p.waitUntil(`$("#overview .cards td").innerText === "(none)"`)
		p.click("#overview .cards th:last-child button")
		p.click("#overview .cards th:last-child button")
		p.waitUntil(`$("#overview .cards td").innerText === "u1"`)
		p.click("#overview .cards td a")
		p.waitForText("#matches", "2 of 43 runs")
		p.click("#to-overview")
		p.click("#overview a[href*=cache_miss]")
		p.waitForText("#matches", "1 of 43 runs")
	})
}

func TestComparison(t *testing.T) {
	directory := writeSampleDirectory(t)
	for _, pageURL := range []string{startServer(t, directory), writeReport(t, directory, firstTurnID, secondTurnID)} {
		p := openPage(t, pageURL)
		p.load(firstTurnID)
		p.click("#sheet .actions a:last-child")
		p.waitForText("#diff", "Select a run")
		p.click(".run[data-key=" + secondTurnID + "]")
		p.waitForText("#diff", "First divergence")
		assert.Regexp(t, `(?s)\+\$1.0000.*order 12345.*Refund it.*run_shell.*only in A`, p.getText("#diff"))
	}
}

func TestNarrowLayout(t *testing.T) {
	p := openPage(t, writeReport(t, writeSampleDirectory(t)))
	p.runActions(chromedp.EmulateViewport(375, 700))
	p.load("")
	p.click(".run[data-key=" + longRunID + "]")
	p.waitUntilOnScreen("[data-key=c500] .badge")
	p.waitUntil(`((name) => name.scrollWidth <= name.clientWidth)($("[data-key=c500] .clip"))`)
	p.waitUntil(`[...document.querySelectorAll(".ticks span")].filter((tick) => tick.checkVisibility())
		.map((tick) => tick.getBoundingClientRect()).every((box, i, all) => i === 0 || box.left > all[i - 1].right)`)
	p.click("[data-key=c501]")
	p.waitUntilOnScreen("#detail h3")
	p.waitUntilOnScreen("[data-key=c501]")
	p.click("#close-detail")
	p.waitUntil(`!$("#detail").checkVisibility() && document.documentElement.scrollWidth <= 375`)
}

func TestThemePersistsAndBadgesHaveContrast(t *testing.T) {
	p := openPage(t, writeReport(t, writeSampleDirectory(t), "--user", "u1"))
	p.waitForText("#scope", "Filtered by user u1")
	p.waitUntil(`$(".run[aria-selected=true]")`)
	// The selected row has the darkest background that a badge appears on.
	minContrast := evaluate[float64](p, `{
		const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
		const row = document.querySelector(".run[aria-selected=true]");
		const getLuminance = (...colors) => {
			for (canvas.fillStyle of colors) canvas.fillRect(0, 0, 1, 1);
			const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		document.documentElement.dataset.theme = "light";
		Math.min(...["ok", "error", "suspect", "running", "refused", "tool", "unknown"].map((tone) => {
			const badge = row.querySelector("strong").appendChild(document.createElement("span"));
			Object.assign(badge, { className: "badge" }).dataset.tone = tone;
			const { color, backgroundColor } = getComputedStyle(badge);
			return getLuminance("#fff", getComputedStyle(row).backgroundColor, backgroundColor) / getLuminance(color);
		}));
	}`)
	assert.GreaterOrEqual(t, minContrast, 4.5)

	p.click("#theme")
	p.runActions(chromedp.Reload())
	p.waitUntil(`getComputedStyle(document.body).backgroundColor === "rgb(12, 14, 19)"`)
}

func TestTelemetryStaysText(t *testing.T) {
	const markup = `</script><img src=x onerror="document.title='ran'"><!--`
	quoted, err := json.Marshal(markup)
	require.NoError(t, err)
	directory := t.TempDir()
	appendRecords(t, directory, strings.ReplaceAll(`{"ts":1,"trace_id":TEXT,"call_id":TEXT,"tool":TEXT,"agent":TEXT,`+
		`"args":{TEXT:TEXT,"id":12345678901234567891},"ok":false,"error":TEXT,"response":TEXT,"user_id":TEXT}
{"ts":2,"trace_id":TEXT,"kind":"model","ok":true,"model":{"name":TEXT},"conversation_id":TEXT,"cost":{"usd":1},`+
		`"anomalies":[TEXT],"output":[null,{"role":TEXT,"parts":[7,{"type":"text","content":TEXT}]}]}
{"ts":0.5,"trace_id":"other","tool":TEXT,"ok":true}
`, "TEXT", string(quoted)))
	forEachSource(t, directory, func(p *page) {
		waitForMarkup := func(selector string) {
			p.waitForText(selector, markup)
			assert.Zero(p.t, p.countElements("img"), selector)
		}
		waitForMarkup("#detail h3")
		waitForMarkup("#detail details:last-of-type pre")
		assert.Contains(p.t, p.getText("#detail"), "12345678901234567891")
		p.click(".row:nth-child(2)")
		waitForMarkup(".prose")
		p.click("#sheet .actions a")
		waitForMarkup(".bubble")
		p.click("#to-overview")
		waitForMarkup("#overview .cards td a")
		p.click("#overview .cards td a")
		p.waitForText("#matches", "1 of 2 runs")
		p.load("view=diff&run=other&other=" + url.QueryEscape(markup) + "&q=onerror")
		waitForMarkup("#diff")
		p.waitForText(".run mark", "onerror")
		assert.Equal(p.t, "Agent runs", evaluate[string](p, "document.title"))
	})
}
