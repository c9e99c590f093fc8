package testrun

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/fault"
)

// LendTo makes the sessions of a group that several tests share a part of one test, until that test's group ends.
// Their calls go into the test's trace, their snapshots are named after it, and its report shows their screens.
// The test's trace also gets the calls that were made while the group was not lent, which have set its sessions up.
func (g *Group) LendTo(test *Group) error {
	switch {
	case g == test || test.owner() != test || len(g.borrowedGroups()) > 0:
		return fault.New(fault.Validation, "a group can lend its sessions or borrow those of others, but not both")
	case g.owner() == test:
		return nil
	case g.owner() != g:
		return fault.New(fault.Validation, "the group is still lent to the test %s", fault.Quote(g.owner().name))
	}
	secrets := slices.Concat(g.Secrets(), test.Secrets())

	g.mu.Lock()
	g.borrower = test
	setUp := slices.Clone(g.trace.steps)
	g.mu.Unlock()

	test.mu.Lock()
	test.borrowed = append(test.borrowed, g)
	for _, earlier := range setUp {
		test.trace.add(earlier)
	}
	test.mu.Unlock()

	for _, secret := range secrets {
		test.Conceal(secret)
	}
	return nil
}

// owner returns the group of the test that g's sessions belong to now. That is g itself unless it is lent.
func (g *Group) owner() *Group {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.borrower != nil {
		return g.borrower
	}
	return g
}

func (g *Group) borrowedGroups() []*Group {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.borrowed)
}

// withBorrowed returns the groups that g has borrowed, and then g itself.
func (g *Group) withBorrowed() []*Group { return append(g.borrowedGroups(), g) }

func (g *Group) giveBackBorrowed() {
	for _, shared := range g.borrowedGroups() {
		shared.mu.Lock()
		shared.borrower = nil
		shared.mu.Unlock()
	}
}
