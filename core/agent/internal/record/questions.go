package main

// toppings answers a question with two of its options and a text.
var toppings = []call{
	ask("toppings"),
	{method: "agent_answer", params: object{"options": []string{"Leek", "Ham"}, "text": "Corn"}},
}

// asksToppings returns the parameters of a launch whose model calls the agent's own tool for questions.
func asksToppings(agent string) object {
	labels := []string{"Ham", "Egg", "Leek"}
	var options []object
	for _, label := range labels {
		options = append(options, object{"label": label, "description": "One of them"})
	}
	asked := object{"question": "Which?", "header": "Toppings", "options": options}
	toolCall := object{"input": object{"questions": []object{asked}}}
	switch agent {
	case "claude":
		toolCall["tool"] = "AskUserQuestion"
		asked["multiSelect"] = true
	case "gemini":
		toolCall["tool"] = "ask_user"
		asked["multiSelect"] = true
		asked["type"] = "choice"
	case "opencode":
		toolCall["tool"] = "question"
		asked["multiple"] = true
	case "copilot":
		field := object{"type": "array", "title": "Toppings", "items": object{"type": "string", "enum": labels}}
		toolCall["tool"] = "ask_user"
		toolCall["input"] = object{"message": "Which?", "requestedSchema": object{"properties": object{"a": field}}}
	}
	return object{"script": []object{rule("toppings", toolCall, "Noted.")}}
}
