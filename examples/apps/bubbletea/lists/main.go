// Command lists shows some notes in the list of Bubbles, or with the argument "table" in its table.
// It prints the title of the note that is chosen.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/list"
	"github.com/charmbracelet/bubbles/table"
	tea "github.com/charmbracelet/bubbletea"
)

type note struct{ title, tag, body string }

func (n note) Title() string       { return n.title }
func (n note) Description() string { return n.body }
func (n note) FilterValue() string { return n.title }

// Tags and word counts repeat, and one note's body is the title of another.
var notes = []note{
	{"Groceries", "home", "Milk, eggs and bread"},
	{"Meeting notes", "work", "Budget"},
	{"Book ideas", "fun", "A novel about bees"},
	{"Travel plans", "fun", "Lisbon in May"},
	{"Recipes", "home", "Lentil soup"},
	{"Workout", "health", "Run 5 km"},
	{"Budget", "home", "Rent and bills"},
	{"Passwords", "work", "Never here"},
	{"Zoo trip", "fun", "See the otters"},
}

type model struct {
	list    list.Model
	table   table.Model
	isTable bool
	chosen  string
}

func newModel(isTable bool) model {
	var items []list.Item
	var rows []table.Row
	for _, each := range notes {
		words := len(strings.Fields(each.body))
		items = append(items, each)
		rows = append(rows, table.Row{each.title, each.tag, strconv.Itoa(words)})
	}
	columns := []table.Column{{Title: "Title", Width: 20}, {Title: "Tag", Width: 10}, {Title: "Words", Width: 6}}
	grid := table.New(table.WithColumns(columns), table.WithRows(rows), table.WithFocused(true), table.WithHeight(6))
	return model{
		list:    list.New(items, list.NewDefaultDelegate(), 80, 23),
		table:   grid,
		isTable: isTable,
	}
}

func (m model) Init() tea.Cmd { return nil }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, isKey := msg.(tea.KeyMsg)
	if isKey && key.Type == tea.KeyEnter && !m.list.SettingFilter() {
		m.chosen = m.currentTitle()
		return m, tea.Quit
	}
	var cmd tea.Cmd
	if m.isTable {
		m.table, cmd = m.table.Update(msg)
	} else {
		m.list, cmd = m.list.Update(msg)
	}
	return m, cmd
}

func (m model) currentTitle() string {
	if m.isTable {
		return notes[m.table.Cursor()].title
	}
	return notes[m.list.GlobalIndex()].title
}

func (m model) View() string {
	if m.isTable {
		return m.table.View()
	}
	return m.list.View()
}

func main() {
	first := newModel(slices.Contains(os.Args[1:], "table"))
	last, err := tea.NewProgram(first, tea.WithAltScreen()).Run()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("answers: %s.\n", last.(model).chosen)
}
