// Command fields has three text inputs of Bubbles, which show the focus only by a caret that blinks. Tab moves to
// the next one, and Enter prints the answers.
package main

import (
	"fmt"
	"log"
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

type form struct {
	fields []textinput.Model
	focus  int
}

func (f *form) Init() tea.Cmd { return f.fields[0].Focus() }

func (f *form) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	key, _ := message.(tea.KeyMsg)
	switch key.Type {
	case tea.KeyEnter:
		return f, tea.Quit
	case tea.KeyTab:
		f.fields[f.focus].Blur()
		f.focus = (f.focus + 1) % len(f.fields)
		return f, f.fields[f.focus].Focus()
	default:
		var command tea.Cmd
		f.fields[f.focus], command = f.fields[f.focus].Update(message)
		return f, command
	}
}

func (f *form) View() string {
	var lines []string
	for _, field := range f.fields {
		lines = append(lines, field.View())
	}
	return strings.Join(lines, "\n")
}

func main() {
	f := &form{}
	for _, label := range []string{"Title", "Link", "Notes"} {
		field := textinput.New()
		field.Prompt = label + ": "
		field.Width = 30
		f.fields = append(f.fields, field)
	}
	f.fields[0].Placeholder = "My site"
	if _, err := tea.NewProgram(f, tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("answers: %q %q %q\n", f.fields[0].Value(), f.fields[1].Value(), f.fields[2].Value())
}
