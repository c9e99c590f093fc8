// Command search echoes each key, and shows "done N." after the debounce that its argument gives, such as 150ms.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

type model struct {
	debounce       time.Duration
	keys, searched int
}

type searched int

func (m model) Init() tea.Cmd { return nil }

func (m model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.KeyMsg:
		m.keys++
		return m, tea.Tick(m.debounce, func(time.Time) tea.Msg { return searched(m.keys) })
	case searched:
		m.searched = int(message)
	}
	return m, nil
}

func (m model) View() string { return fmt.Sprintf("ready, key %d, done %d.", m.keys, m.searched) }

func main() {
	debounce, err := time.ParseDuration(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal(err)
	}
	if _, err := tea.NewProgram(model{debounce: debounce}).Run(); err != nil {
		log.Fatal(err)
	}
}
