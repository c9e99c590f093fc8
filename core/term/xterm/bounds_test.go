package xterm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/term/parser"
)

func TestEverythingIsBounded(t *testing.T) {
	terminal := newTerminal(10, 2, 5)
	terminal.feed("^[]2;" + strings.Repeat("t", 2*maxTitleBytes) + "\a")
	terminal.feed("^[]2;" + strings.Repeat("u", parser.MaxStringBytes) + "\a")
	terminal.feed("^[]8;;" + strings.Repeat("l", maxLinkBytes+1) + "\a")
	for index := range 2000 {
		terminal.feed(fmt.Sprintf("^[[>1u^[[22t^[[?%ds^[]133;A\a^[]7501;state=idle:id=%[1]d\a\n", index+3000))
	}
	terminal.feed("^[[" + strings.Repeat("0;", parser.MaxParams) + "1m^[[Hx" + strings.Repeat("\u0301", 1000))
	replies := terminal.Write([]byte(strings.Repeat("\x1b[c", maxReplyBytes)))
	for name, sizes := range map[string][2]int{
		"title":          {strings.Count(terminal.title, "t"), maxTitleBytes},
		"links":          {len(terminal.links.ids), 0},
		"keyboard stack": {len(terminal.kittyFlags), maxKittyDepth},
		"title stack":    {len(terminal.titleStack), maxTitleDepth},
		"saved modes":    {len(terminal.savedModes), 0},
		"marks":          {len(terminal.marks), maxMarks},
		"status":         {len(terminal.status), maxStatusRecords},
		"history":        {len(terminal.History(100)), 5},
		"parameters":     {int(terminal.pen.attrs), 0},
		"cluster":        {len(terminal.Frame().Rows[0].Text()), maxClusterBytes - 1},
		"replies":        {len(replies) / len(primaryAttributes), maxReplyBytes/len(primaryAttributes) + 1},
	} {
		if sizes[0] != sizes[1] {
			t.Errorf("%s: got %d, want %d", name, sizes[0], sizes[1])
		}
	}
}

func TestLinksAndClustersThatHaveScrolledAwayMakeRoom(t *testing.T) {
	terminal := newTerminal(10, 2, 5)
	const count = 2*maxClusters + 1
	cluster := func(index int) string { return string([]rune{rune(0x4e00 + index/100), rune(0x300 + index%100)}) }
	for index := range count {
		terminal.feed(fmt.Sprintf("\r\n^[]8;;%d\a%s", index, cluster(index)))
	}
	frame := terminal.Frame()
	frame.History = terminal.History(5)
	runs := frame.Runs()
	for age := range 7 {
		if run, index := runs[6-age], count-1-age; run.Text != cluster(index) || run.Link != fmt.Sprint(index) {
			t.Errorf("row %d has %+v", run.Row, run)
		}
	}
	if len(terminal.clusters.texts) > maxClusters || len(terminal.links.texts) > maxLinks {
		t.Errorf("%d clusters and %d links", len(terminal.clusters.texts), len(terminal.links.texts))
	}
}

func TestNothingIsAllocatedOnceTheHistoryIsFull(t *testing.T) {
	terminal := newTerminal(40, 5, 200)
	styledLine := "plain \x1b[1;38;2;1;2;3mtext\x1b[m 日本 e\u0301\x1b[K\x1b[?25l\r\n"
	wrappedLine := strings.Repeat("wrapped ", 9) + "\r\n"
	output := []byte(strings.Repeat(styledLine+wrappedLine, 500))
	terminal.Write(output)
	if allocations := testing.AllocsPerRun(5, func() { terminal.Write(output) }); allocations != 0 {
		t.Errorf("%v allocations for 1,500 rows", allocations)
	}
}
