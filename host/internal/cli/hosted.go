package cli

import (
	"bytes"
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/host/internal/server"
	"github.com/pillion-browser/pillion/host/internal/shortcut"
	"github.com/pillion-browser/pillion/host/internal/version"
	"github.com/pillion-browser/pillion/protocol/client"
)

// A guest is the process on whose behalf the service runs a command.
type guest struct {
	conn      *client.Client
	workspace string
}

type guestKey struct{}

// hostCommands runs commands that package shortcut hands over, as the ordinary agent that their caller is. It leaves
// to the caller whatever it cannot start, so help and such errors come from one place.
func hostCommands(dir home.Dir) server.CommandHost {
	return func(ctx context.Context, fields []string, answer io.Writer, connect func(string) *client.Client) {
		request, ok := shortcut.Parse(fields)
		if !ok || request.Version != version.Runtime {
			return
		}
		if theirs, installed := home.Around(request.Executable); installed && theirs != dir {
			return
		}
		command, args := parseHosted(request.Args)
		if command == nil {
			return
		}
		if request.Token == "" {
			request.Token, _ = dir.Token() // Without it, connect fails.
		}
		conn := connect(request.Token)
		if conn == nil {
			return
		}
		defer conn.Close()
		if _, err := io.WriteString(answer, shortcut.Taken); err != nil {
			return
		}
		var stdout, stderr bytes.Buffer
		command.SetOut(&stdout)
		command.SetErr(&stderr)
		command.SetContext(context.WithValue(ctx, guestKey{}, guest{conn, request.Workspace}))
		err := command.RunE(command, args)
		if err != nil {
			report(command, err)
		}
		if ctx.Err() == nil {
			_, _ = answer.Write(shortcut.Outcome{Status: byte(exitStatus(err)), Stdout: stdout.Bytes(), Stderr: stderr.Bytes()}.Encode())
		}
	}
}

func parseHosted(line []string) (command *cobra.Command, args []string) {
	if !shortcut.Suits(line) {
		return nil, nil
	}
	command = pageCommand(line[0])
	bareRoot().AddCommand(command)
	if command.ParseFlags(line[1:]) != nil || command.ValidateArgs(command.Flags().Args()) != nil {
		return nil, nil
	}
	return command, command.Flags().Args()
}
