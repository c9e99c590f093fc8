// Command planted is a sound menu. Its argument names one fault to plant, for the tests of audit and explore.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

var (
	fault = os.Args[len(os.Args)-1]
	items = []string{"Espresso", "Flat white", "Green tea", "Hot chocolate"}
)

type model struct {
	current, width int
	status         string
}

type poll struct{}

func (m model) Init() tea.Cmd {
	if fault == "idle" {
		return func() tea.Msg { return poll{} }
	}
	return nil
}

func (m model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case poll:
		return m, m.Init()
	case tea.WindowSizeMsg:
		m.width = message.Width
	case tea.KeyMsg:
		return m.press(message.String())
	}
	return m, nil
}

func (m model) press(key string) (tea.Model, tea.Cmd) {
	switch key {
	case "down":
		m.current = min(m.current+1, len(items)-1)
	case "up":
		m.current = max(m.current-1, 0)
	case "enter":
		m.status = order(items[m.current])
	case "ctrl+z":
		return m, tea.Suspend
	case "q", "ctrl+c":
		if fault == "exit" {
			os.Exit(0)
		}
		return m, tea.Quit
	}
	return m, nil
}

func order(item string) (status string) {
	if item != "Green tea" {
		return ""
	}
	switch fault {
	case "crash":
		return items[len(item)]
	case "hang":
		time.Sleep(time.Hour)
	case "forbidden":
		return "\npanic: no tea"
	}
	return ""
}

func (m model) View() string {
	rule := m.width - 10
	if fault != "resize" || m.width == 0 {
		rule = max(rule, 0)
	}
	view := title() + "\n" + strings.Repeat("─", rule) + "\n"
	for index, item := range items {
		pointer := " "
		if index == m.current {
			pointer = ">"
		}
		view += fmt.Sprintln(pointer, item)
	}
	return view + "q quits" + m.status
}

func title() string {
	const text = "Choose a drink"
	switch {
	case fault == "contrast":
		return "\x1b[38;5;231m" + text + "\x1b[m"
	case fault != "no_color" && os.Getenv("NO_COLOR") != "":
		return text
	default:
		return "\x1b[31m" + text + "\x1b[m"
	}
}

func main() {
	if _, err := tea.NewProgram(model{}, tea.WithAltScreen()).Run(); err != nil {
		log.Fatal(err)
	}
}
