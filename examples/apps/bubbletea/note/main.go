// Command note has a masked input and a text area of Bubbles, which starts with the argument as its text. Tab moves
// to the other one, and Ctrl+S prints the answers.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

type note struct {
	key  textinput.Model
	body textarea.Model
}

func (n *note) Init() tea.Cmd { return n.body.Focus() }

func (n *note) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	key, _ := message.(tea.KeyMsg)
	var command tea.Cmd
	switch {
	case key.Type == tea.KeyCtrlS:
		command = tea.Quit
	case key.Type == tea.KeyTab && n.body.Focused():
		n.body.Blur()
		command = n.key.Focus()
	case key.Type == tea.KeyTab:
		n.key.Blur()
		command = n.body.Focus()
	case n.body.Focused():
		n.body, command = n.body.Update(message)
	default:
		n.key, command = n.key.Update(message)
	}
	return n, command
}

func (n *note) View() string {
	return n.key.View() + "\n\nBody:\n" + n.body.View() + "\n\nctrl+s save"
}

func main() {
	n := &note{key: textinput.New(), body: textarea.New()}
	n.key.Prompt = "Key: "
	n.key.Width = 10
	n.key.EchoMode = textinput.EchoPassword
	n.body.SetValue(os.Args[1])
	if _, err := tea.NewProgram(n, tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("answers: %q %q\n", n.key.Value(), n.body.Value())
}
