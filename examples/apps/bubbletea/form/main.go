// Command form is a sign-up form made with huh. It prints the answers.
package main

import (
	"fmt"
	"log"

	"github.com/charmbracelet/huh"
)

func main() {
	name := "Anonymous"
	var email, password, plan string
	var extras []string
	var agrees bool
	form := huh.NewForm(huh.NewGroup(
		huh.NewInput().Title("Name").Value(&name),
		huh.NewInput().Title("Email").Description("We never share it.").Placeholder("you@example.com").Value(&email),
		huh.NewInput().Title("Password").EchoMode(huh.EchoModePassword).Value(&password),
		huh.NewSelect[string]().Title("Plan").Options(huh.NewOptions("Free", "Pro", "Team")...).Value(&plan),
		huh.NewMultiSelect[string]().Title("Extras").Options(huh.NewOptions("Backups", "Support")...).Value(&extras),
		huh.NewConfirm().Title("Sign up?").Value(&agrees),
	))
	if err := form.Run(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("answers:", name, email, password, plan, extras, agrees)
}
