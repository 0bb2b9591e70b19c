package cli

import "github.com/spf13/cobra"

func setupCommands() []*cobra.Command { return []*cobra.Command{statusCommand(), versionCommand()} }
