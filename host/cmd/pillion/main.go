// Command pillion is the service, the relay and the command line in one binary.
//
// Looking up a container's CPU limit would slow the start of every command.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
package main

import (
	"os"

	"github.com/pillion-browser/pillion/host/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
