// Command todo is a small Bubble Tea program: a list of things to do. main_test.go tests it with package tuitest.
package main

import (
	"flag"
	"fmt"
	"log"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
)

type item struct {
	title  string
	isDone bool
}

type model struct {
	items    []item
	selected int
	// isAdding says that the keys go into draft, the title of a new item.
	isAdding bool
	draft    string
	problem  string
	width    int
}

// firstItemRow is the row of the screen in which the list starts.
const firstItemRow = 2

var (
	heading = lipgloss.NewStyle().Bold(true)
	current = lipgloss.NewStyle().Foreground(lipgloss.Color("6"))
	warning = lipgloss.NewStyle().Foreground(lipgloss.Color("1"))
	help    = lipgloss.NewStyle().Faint(true)
)

func (m *model) Init() tea.Cmd { return tea.SetWindowTitle("To do") }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width = message.Width
	case tea.MouseMsg:
		if message.Action == tea.MouseActionRelease {
			m.toggle(message.Y - firstItemRow)
		}
	case tea.KeyMsg:
		if !m.isAdding {
			return m, m.navigate(message)
		}
		m.edit(message)
	}
	return m, nil
}

func (m *model) navigate(key tea.KeyMsg) tea.Cmd {
	switch key.String() {
	case "up":
		m.selected = max(m.selected-1, 0)
	case "down":
		m.selected = max(min(m.selected+1, len(m.items)-1), 0)
	case " ":
		m.toggle(m.selected)
	case "a":
		m.isAdding = true
	case "q", "ctrl+c":
		return tea.Quit
	}
	return nil
}

func (m *model) toggle(index int) {
	if index >= 0 && index < len(m.items) {
		m.selected = index
		m.items[index].isDone = !m.items[index].isDone
	}
}

func (m *model) edit(key tea.KeyMsg) {
	m.problem = ""
	switch key.Type {
	case tea.KeyRunes, tea.KeySpace:
		m.draft += string(key.Runes)
	case tea.KeyBackspace:
		runes := []rune(m.draft)
		m.draft = string(runes[:max(len(runes)-1, 0)])
	case tea.KeyEnter:
		if m.draft == "" {
			m.problem = "A title is required"
			return
		}
		m.items = append(m.items, item{title: m.draft})
		fallthrough
	case tea.KeyEsc, tea.KeyCtrlC:
		m.isAdding = false
		m.draft = ""
	}
}

func (m *model) countLeft() int {
	left := 0
	for _, each := range m.items {
		if !each.isDone {
			left++
		}
	}
	return left
}

func (m *model) View() string {
	rows := []string{heading.Render(fmt.Sprintf("To do: %d left", m.countLeft())), ""}
	for index, each := range m.items {
		box := "[ ] "
		if each.isDone {
			box = "[x] "
		}
		if index == m.selected {
			rows = append(rows, current.Render("> "+box+each.title))
		} else {
			rows = append(rows, "  "+box+each.title)
		}
	}
	rows = append(rows, "")
	switch {
	case m.isAdding:
		rows = append(rows, "Title: "+m.draft, warning.Render(m.problem))
	case m.width >= 40:
		rows = append(rows, help.Render("a add • space toggle • q quit"))
	}
	return strings.Join(rows, "\n")
}

func main() {
	flag.Parse()
	list := new(model)
	for _, title := range flag.Args() {
		list.items = append(list.items, item{title: title})
	}
	if _, err := tea.NewProgram(list, tea.WithAltScreen(), tea.WithMouseCellMotion()).Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d of %d left.\n", list.countLeft(), len(list.items))
}
