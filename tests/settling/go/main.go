// Command go echoes each key at once, and prints "done N." 150 ms later.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"golang.org/x/term"
)

func main() {
	if _, err := term.MakeRaw(int(os.Stdin.Fd())); err != nil {
		log.Fatal(err)
	}
	fmt.Print("ready\r\n")
	for count := 1; ; count++ {
		if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
			return
		}
		fmt.Printf("key %d ", count)
		time.AfterFunc(150*time.Millisecond, func() { fmt.Printf("done %d.\r\n", count) })
	}
}
