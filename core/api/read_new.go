package api

import "github.com/tuiharness/tuiharness/core/shell/transcript"

func init() {
	register("read_new", "Return the text that the program has written since the previous such call.", readNew,
		boundAs("read_new"))
}

func readNew(c *call, _ *Target) (transcript.Output, error) {
	view, err := c.Session.View(0)
	if err != nil {
		return transcript.Output{}, err
	}
	return c.Unread.Read(transcript.Size{Cols: view.Cols, Rows: len(view.Rows)}), nil
}
