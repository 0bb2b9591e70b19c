package cli

import "github.com/spf13/cobra"

func pageCommands() []*cobra.Command { return []*cobra.Command{tabsCommand(), callCommand()} }
