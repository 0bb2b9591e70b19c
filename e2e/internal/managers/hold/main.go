// Command hold sets up a manager for tests that cannot import package managers.
// It takes the manager's name as its argument and the items as JSON on standard
// input, prints the setup as JSON, and cleans up when standard input closes.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"

	"github.com/pillion-browser/pillion/e2e/internal/managers"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: hold MANAGER < items.json")
	}
	if err := hold(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func hold(name string) error {
	var items []managers.Item
	if err := json.NewDecoder(os.Stdin).Decode(&items); err != nil {
		return err
	}
	setup, err := managers.New(name, items)
	if err != nil {
		return err
	}
	defer setup.Close()
	err = json.NewEncoder(os.Stdout).Encode(struct {
		*managers.Setup
		Master string
	}{setup, managers.Master})
	if err == nil {
		_, err = io.Copy(io.Discard, os.Stdin)
	}
	return err
}
