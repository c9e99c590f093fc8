// Command go drives vim with the core itself: no cgo, no daemon and no other file.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tuiharness/tuiharness/core/api"
)

type params = map[string]any

func main() {
	client := api.NewRegistry(os.Environ).NewClient()
	vim := call[*api.SpawnResult](client, "spawn", params{"command": "vim", "args": []string{"--clean", "-n"}}).Session
	call[any](client, "send", params{"session": vim, "text": "ihello"})
	fmt.Println(call[*api.WaitResult](client, "wait", params{"session": vim, "text": "hello"}).Screen.Lines[0])
	call[any](client, "close", params{"session": vim})
}

func call[R any](client *api.Client, method string, given params) R {
	result, err := api.Invoke[R](context.Background(), client, method, given)
	if err != nil {
		log.Fatal(err)
	}
	return result
}
