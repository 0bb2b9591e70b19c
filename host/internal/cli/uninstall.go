package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pillion-browser/pillion/installer"
)

func uninstallCommand() *cobra.Command {
	var purge bool
	var system systemFlags
	command := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install added, and keep your data",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if system.wanted {
				return system.uninstall(command, purge)
			}
			s, err := openSetup()
			if err != nil {
				return err
			}
			if s.Record.Service == installer.System && system.step == "" {
				return fmt.Errorf("only an administrator can remove the system service; run `%s`", s.SystemCommand("uninstall"))
			}
			if err := s.Uninstall(command.Context(), purge); err != nil {
				return err
			}
			if err := removeSkill(); err != nil {
				return fmt.Errorf("the rest is uninstalled, but delete the agents' skill yourself: %w", err)
			}
			if wantsJSON(command) {
				return printJSON(params{"ok": true, "home": s.Home, "purged": purge})
			}
			fmt.Println("Pillion is uninstalled. Remove its extension on your browser's extensions page, and its MCP entry from your agents.")
			if purge {
				fmt.Printf("%s is deleted.\n", s.Home)
			} else {
				fmt.Printf("Your data stays in %s; --purge deletes it.\n", s.Home)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&purge, "purge", false, "also delete the home folder, with your packs, artifacts, grants and vault")
	system.declare(command, "remove the system service of --user (needs an administrator)")
	return command
}
