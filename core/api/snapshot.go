package api

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/snapshot"
)

// SnapshotParams are the parameters of snapshot.
type SnapshotParams struct {
	Target
	// Path is the file. Without it, the session's group makes one from Name.
	Path   string  `json:"path"`
	Name   string  `json:"name"`
	Region *Region `json:"region"`
	Styles bool    `json:"styles"`
	Mask   []Area  `json:"mask"`
	// Update says which files to write: none, missing or all. The default is none under CI, and else missing.
	Update    string  `json:"update"`
	TimeoutMs *Millis `json:"timeout_ms"`
}

// SnapshotResult is the result of snapshot.
type SnapshotResult struct {
	Path string `json:"path"`
	// Status is matched, written or updated.
	Status string `json:"status"`
}

// Summary is what a trace shows.
func (r *SnapshotResult) Summary() string { return r.Status }

type updatePolicy struct{ missing, different bool }

var updatePolicies = map[string]updatePolicy{"none": {}, "missing": {missing: true}, "all": {true, true}}

const updateAdvice = "If this screen is right, update the snapshots: pytest --snapshot-update, or vitest -u."

// snapshotter compares a session with one file.
type snapshotter struct {
	*call
	*SnapshotParams
	region *screen.Region
	policy updatePolicy
}

func matchSnapshot(c *call, p *SnapshotParams) (*SnapshotResult, error) {
	s := snapshotter{call: c, SnapshotParams: p}
	if err := s.resolve(); err != nil {
		return nil, err
	}
	text, err := files.Read("the snapshot", p.Path)
	switch _, statErr := os.Stat(p.Path); {
	case errors.Is(statErr, fs.ErrNotExist) && s.policy.missing:
		return s.write("written")
	case errors.Is(statErr, fs.ErrNotExist):
		return nil, s.failMissing()
	case err != nil:
		return nil, err
	}
	stored, err := snapshot.Parse(string(text))
	if err != nil && s.policy.different {
		return s.write("updated")
	}
	if err != nil {
		return nil, fault.File("read the snapshot", p.Path, err).Suggest(updateAdvice)
	}
	// An update too gives the program its time, or it could replace a right snapshot with an early screen.
	_, err = c.session.Expect(c.ctx, s.assertion(stored), false, c.timeout(p.TimeoutMs))
	switch {
	case err == nil:
		return &SnapshotResult{p.Path, "matched"}, nil
	case fault.From(err).Code != fault.AssertionFailed:
		return nil, err
	case s.policy.different:
		return s.write("updated")
	}
	return nil, fault.From(err).Suggest(updateAdvice).With("path", p.Path)
}

func (s *snapshotter) resolve() (err error) {
	fallback := "missing"
	if slices.ContainsFunc(s.client.registry.environ(), isCIMarker) {
		fallback = "none"
	}
	if s.group != nil {
		fallback = cmp.Or(s.group.Update, fallback)
	}
	switch {
	case s.Path != "" && s.Name != "":
		return fault.New(fault.Validation, "snapshot takes only one of path and name")
	case s.Path == "" && (s.group == nil || s.group.SnapshotDir == ""):
		return fault.New(fault.Validation, "this snapshot needs a path").Suggest("Spawn through the tui fixture, which names snapshots after the test.")
	case s.Path == "":
		s.Path = s.group.snapshotPath(s.Name)
	}
	s.label = "match the snapshot " + s.Path[strings.LastIndexByte(s.Path, '/')+1:]
	if s.policy, err = fault.LookUp(updatePolicies, "update mode", cmp.Or(s.Update, fallback)); err != nil {
		return err
	}
	s.region, err = s.Region.resolve()
	return err
}

func isCIMarker(variable string) bool {
	value, ok := strings.CutPrefix(variable, "CI=")
	return ok && !slices.Contains([]string{"", "0", "false"}, strings.ToLower(value))
}

// frameOf returns the part of a view that the snapshot is of.
func (s *snapshotter) frameOf(view session.View) (*screen.Frame, error) {
	frame, err := view.Redacted().Masked(maskOf(s.Mask))
	if err != nil {
		return nil, err
	}
	return cropTo(frame, s.region)
}

func (s *snapshotter) assertion(stored snapshot.Snapshot) session.Assertion {
	return session.Assertion{Subject: "the screen", Predicate: "match the snapshot " + s.Path, Look: func(view session.View) (session.Finding, error) {
		frame, err := s.frameOf(view)
		if err != nil {
			return session.Finding{}, err
		}
		diff := stored.Diff(snapshot.Of(frame, s.Styles))
		return session.Finding{Holds: diff == "", Found: "these rows differ (- snapshot, + screen)\n" + diff}, nil
	}}
}

// write waits for a still screen, since a snapshot of a moving one would never match again. A blank
// one would match any program that has not drawn yet, so it is taken only after the timeout.
func (s *snapshotter) write(status string) (*SnapshotResult, error) {
	drawn := session.Condition{Awaited: "the program to draw", Check: func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: strings.Join(view.Lines(), "") != ""}, nil
	}}
	if _, err := s.session.Until(s.ctx, drawn, s.timeout(s.TimeoutMs)); err != nil {
		return nil, err
	}
	outcome, err := s.session.Wait(s.ctx, session.Stable(defaultStableWindow, s.frameOf), s.timeout(s.TimeoutMs)+defaultStableWindow)
	if err != nil && fault.From(err).Code == fault.Timeout {
		return nil, fault.From(err).Suggest("A snapshot is written only from a screen that stands still. Mask the clocks and spinners.")
	}
	if err != nil {
		return nil, err
	}
	frame, err := s.frameOf(outcome.View)
	if err != nil {
		return nil, err
	}
	return &SnapshotResult{s.Path, status}, files.Write("the snapshot", s.Path, []byte(snapshot.Of(frame, s.Styles).String()), sharedFile)
}

func (s *snapshotter) failMissing() error {
	view, err := s.session.View(0)
	if err != nil {
		return err
	}
	return view.Failure(fault.AssertionFailed, "the snapshot %s does not exist, and none is written under CI", s.Path).
		Suggest("Run the test on your own machine, and commit the file that it writes.").With("path", s.Path)
}
