package turn

// An agent may end its turn with a plan, and only then ask whether to carry it out. Its status and its hooks say that
// it is done. To the callers, that dialog and the work that follows it are still a part of the turn.

// planAwaitsAnswer holds from the end of a turn with a plan until the agent begins other work.
func planAwaitsAnswer(m *Machine) bool {
	return endRecorded(m) && m.conversation.Progress().PlanProposed
}

func planDialogIsDue(m *Machine) bool { return planAwaitsAnswer(m) && !m.turn.planOffered }

func planAccepted(m *Machine) bool {
	return m.dialog.isAboutPlan && m.dialog.confirmed && !m.dialog.answer.denies
}

// planRefused holds after a denial, and when an interrupt is about to close the dialog.
func planRefused(m *Machine) bool {
	isDenied := m.dialog.confirmed && m.dialog.answer != nil && m.dialog.answer.denies
	return m.dialog.isAboutPlan && (isDenied || cancelRequested(m))
}

// notePlanOffered also notes the readings from which the work on the plan will be told.
func (m *Machine) notePlanOffered() {
	m.dialog.isAboutPlan = true
	m.turn.planOffered = true
	m.turn.readingsBefore = m.readings.bySource
}

func expectAnotherPlan(m *Machine) { m.turn.planOffered = false }
