package testrun

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/snapshot"
	"github.com/tuiharness/tuiharness/core/viewer"
)

// stillFor is how long a screen must stay the same before a snapshot of it is written.
const stillFor = 300 * time.Millisecond

// The ways in which a snapshot check passes.
const (
	Matched = "matched"
	Written = "written"
	Updated = "updated"
)

// SnapshotCheck compares a session's screen with one file.
type SnapshotCheck struct {
	Session *session.Session
	Path    string
	// Region is the part of the screen to compare, or nil for all of it.
	Region *screen.Region
	// Locator, instead of a region, has the rectangle around its only match compared.
	Locator *locate.Locator
	Mask    screen.Mask
	Styles  bool
	Update  UpdateMode
	// UpdateWith is the command or flag with which the user updates snapshots, or "" if that is not known.
	UpdateWith string
	Timeout    time.Duration
	// Mismatch, if set, is told of the screen that has made the check fail.
	Mismatch func(*viewer.Comparison)
}

// Run retries until the screen matches the file, or writes the file if the update mode allows that.
// It returns Matched, Written or Updated.
func (c SnapshotCheck) Run(ctx context.Context) (string, error) {
	if c.Locator != nil && c.Region != nil {
		return "", fault.New(fault.Validation, "snapshot takes only one of region and locator")
	}
	if _, err := os.Stat(c.Path); errors.Is(err, fs.ErrNotExist) {
		if c.Update == UpdateNone {
			return "", c.missingFileError()
		}
		return Written, c.write(ctx)
	}
	text, err := files.Read("the snapshot", c.Path)
	if err != nil {
		return "", err
	}
	stored, err := snapshot.Parse(string(text))
	if err != nil {
		if c.Update == UpdateAll {
			return Updated, c.write(ctx)
		}
		return "", c.suggestUpdate(fault.File("read the snapshot", c.Path, err))
	}
	return c.compare(ctx, stored)
}

// compare gives the program its time before an update too, or a right snapshot could be replaced with an
// early screen.
func (c SnapshotCheck) compare(ctx context.Context, stored snapshot.Snapshot) (string, error) {
	outcome, err := c.Session.Expect(ctx, c.assertion(stored), false, c.Timeout)
	switch {
	case err == nil:
		return Matched, nil
	case fault.From(err).Code != fault.AssertionFailed:
		return "", err
	case c.Update == UpdateAll:
		return Updated, c.write(ctx)
	default:
		c.reportMismatch(stored, outcome.View)
		return "", c.suggestUpdate(fault.From(err)).With("path", c.Path)
	}
}

func (c SnapshotCheck) suggestUpdate(failure *fault.Error) *fault.Error {
	command := cmp.Or(c.UpdateWith, `"update": "all", as pytest --snapshot-update and vitest -u do`)
	return failure.Suggest("If this screen is right, update the snapshot with %s.", command)
}

func (c SnapshotCheck) reportMismatch(stored snapshot.Snapshot, view session.View) {
	actual, err := c.comparedPart(view)
	if err != nil || c.Mismatch == nil {
		return
	}
	expected := stored.Frame(actual)
	// This leaves out the styles unless they are compared.
	compared := snapshot.Of(actual, c.Styles).Frame(actual)
	different := snapshot.DifferentCells(expected, compared)
	c.Mismatch(&viewer.Comparison{Expected: expected, Actual: actual, Different: different})
}

func (c SnapshotCheck) assertion(stored snapshot.Snapshot) session.Assertion {
	check := func(view session.View) (session.Finding, error) {
		actual, err := c.take(view)
		if fault.Is(err, fault.AssertionFailed) {
			// The locator may yet get its match.
			return session.Finding{Found: fault.From(err).Headline()}, nil
		}
		if err != nil {
			return session.Finding{}, err
		}
		diff := stored.Diff(actual)
		return session.Finding{Holds: diff == "", Found: "these rows differ (- snapshot, + screen)\n" + diff}, nil
	}
	subject := "the screen"
	if c.Locator != nil {
		subject = c.Locator.String()
	}
	return session.Assertion{Subject: subject, Predicate: "match the snapshot " + c.Path, Check: check}
}

func (c SnapshotCheck) take(view session.View) (snapshot.Snapshot, error) {
	frame, err := c.comparedPart(view)
	if err != nil {
		return snapshot.Snapshot{}, err
	}
	taken := snapshot.Of(frame, c.Styles)
	if len(view.Secrets()) == 0 {
		return taken, nil
	}
	unhidden, err := c.cut(view, view.Frame)
	if err != nil {
		return snapshot.Snapshot{}, err
	}
	return taken.WithSecrets(unhidden), nil
}

// comparedPart returns what the snapshot is of: the region, with secrets and masked areas hidden.
func (c SnapshotCheck) comparedPart(view session.View) (*screen.Frame, error) {
	return c.cut(view, view.Redacted().Frame)
}

// cut masks a frame of the view, and returns its region or what the locator matches.
func (c SnapshotCheck) cut(view session.View, frame *screen.Frame) (*screen.Frame, error) {
	if c.Locator != nil {
		return c.cutMatch(view, frame)
	}
	masked, err := frame.Masked(c.Mask)
	if err != nil {
		return nil, err
	}
	return masked.Within(c.Region)
}

// cutMatch masks patterns only after it has cut the match out, because such a mask moves the text after it.
func (c SnapshotCheck) cutMatch(view session.View, frame *screen.Frame) (*screen.Frame, error) {
	match, err := locate.OnlyIn(view, *c.Locator)
	if err != nil {
		return nil, err
	}
	masked, err := frame.Masked(screen.Mask{Regions: c.Mask.Regions})
	if err != nil {
		return nil, err
	}
	return masked.Cropped(match.Bounds(masked)).Masked(screen.Mask{Patterns: c.Mask.Patterns})
}

func (c SnapshotCheck) write(ctx context.Context) error {
	if c.Locator != nil {
		if _, _, err := locate.Only(ctx, c.Session, *c.Locator, c.Timeout); err != nil {
			return err
		}
	}
	view, err := c.awaitStillScreen(ctx)
	if err != nil {
		return err
	}
	taken, err := c.take(view)
	if err != nil {
		return err
	}
	return files.Write("the snapshot", c.Path, []byte(taken.String()), files.Shared)
}

// awaitStillScreen waits because a snapshot of a moving screen would never match again. A blank screen would
// match any program that has not drawn yet, so it is taken only after the timeout.
func (c SnapshotCheck) awaitStillScreen(ctx context.Context) (session.View, error) {
	hasText := func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: strings.Join(view.Lines(), "") != ""}, nil
	}
	drawn := session.Condition{Awaited: "the program to draw", Check: hasText}
	if _, err := c.Session.Until(ctx, drawn, c.Timeout); err != nil {
		return session.View{}, err
	}
	outcome, err := c.Session.Wait(ctx, session.Stable(stillFor, c.comparedPart), c.Timeout+stillFor)
	if fault.Is(err, fault.Timeout) {
		return session.View{}, fault.From(err).
			Suggest("A snapshot is written only from a screen that stands still. Mask the clocks and spinners.")
	}
	return outcome.View, err
}

func (c SnapshotCheck) missingFileError() error {
	view, err := c.Session.View(0)
	if err != nil {
		return err
	}
	return view.Failure(fault.AssertionFailed, "the snapshot %s does not exist, and none is written under CI", c.Path).
		Suggest("Run the test on your own machine, and commit the file that it writes.").
		With("path", c.Path)
}
