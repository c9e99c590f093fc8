package script

import "strconv"

// Locator names a place on the screen: a text, or with a Role the element whose label has the text.
type Locator struct {
	Role, Text string
	// Exact wants a whole phrase, or the whole label.
	Exact bool
	// Nth picks one of several matches, from 0.
	Nth *int
}

// calls returns the chain of calls that makes the locator. The nil locator is the terminal itself.
func (l *Locator) calls() []call {
	if l == nil {
		return nil
	}
	find := call{name: "get_by_text", args: list{l.Text}}
	if l.Role != "" {
		find = call{name: "get_by_role", args: list{l.Role}}.with("label", l.Text, l.Text != "")
	}
	chain := []call{find.with("exact", true, l.Exact)}
	if l.Nth != nil {
		chain = append(chain, call{name: "nth", args: list{*l.Nth}})
	}
	return chain
}

// after finishes a command that takes a locator.
func (l *Locator) after(command words) string {
	command = command.value("role", l.Role, l.Role != "").flag("exact", l.Exact)
	if l.Nth != nil {
		command = command.value("nth", strconv.Itoa(*l.Nth), true)
	}
	if l.Text == "" {
		return command.operands()
	}
	return command.operands(l.Text)
}
