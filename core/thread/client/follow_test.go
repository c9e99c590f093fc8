package client

import (
	"errors"
	"slices"
	"testing"

	"github.com/tuiharness/tuiharness/core/thread"
)

func TestFollowEndsAtIdleOrAnErrorOrWhenTheCallerStops(t *testing.T) {
	const running, idle, gone = thread.Running, thread.Idle, "gone"
	for _, c := range []struct {
		// phases are those of the updates, after which next fails. The caller stops when it has limit of them.
		phases []string
		limit  int
		want   []string
	}{
		{phases: []string{idle, running}, want: []string{idle}},
		{phases: []string{running, running, idle, running}, want: []string{running, running, idle}},
		{phases: []string{running}, want: []string{running, gone}},
		{phases: []string{running, idle}, limit: 1, want: []string{running}},
	} {
		updateAt := func(revision int64) Update {
			return Update{Revision: revision, State: thread.State{Status: thread.Status{Phase: c.phases[revision]}}}
		}
		calls := 0
		next := func(latest Update) (Update, error) {
			calls++
			if int(latest.Revision) == len(c.phases)-1 {
				return Update{}, errors.New(gone)
			}
			return updateAt(latest.Revision + 1), nil
		}
		var got []string
		for state, err := range Follow(updateAt(0), next) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, state.Status.Phase)
			}
			if len(got) == c.limit {
				break
			}
		}
		if !slices.Equal(got, c.want) || calls != len(c.want)-1 {
			t.Errorf("%v gives %v in %d calls", c.phases, got, calls)
		}
	}
}
