package claude

import (
	"cmp"
	"slices"

	"github.com/tuiharness/tuiharness/core/thread"
)

// plan is Claude Code's list of tasks. TodoWrite replaces it as a whole, while TaskCreate and TaskUpdate change one
// task at a time.
type plan struct{ tasks []task }

type task struct {
	// id is "" for a task from TodoWrite.
	id   string
	todo thread.Todo
}

func (p *plan) replace(todos []thread.Todo) {
	p.tasks = nil
	for _, todo := range todos {
		p.tasks = append(p.tasks, task{todo: todo})
	}
}

func (p *plan) add(id, subject string) {
	p.tasks = append(p.tasks, task{id: id, todo: thread.Todo{Content: subject, Status: "pending"}})
}

// update leaves the subject or the status as it is if the new one is "".
func (p *plan) update(id, subject, status string) {
	index := slices.IndexFunc(p.tasks, func(each task) bool { return each.id == id })
	if index < 0 {
		return
	}
	if status == "deleted" {
		p.tasks = slices.Delete(p.tasks, index, index+1)
		return
	}
	todo := &p.tasks[index].todo
	todo.Content = cmp.Or(subject, todo.Content)
	todo.Status = cmp.Or(status, todo.Status)
}

func (p *plan) todos() []thread.Todo {
	todos := []thread.Todo{}
	for _, each := range p.tasks {
		todos = append(todos, each.todo)
	}
	return todos
}
