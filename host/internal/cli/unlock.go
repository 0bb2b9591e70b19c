package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSecretBytes = 4096

type store struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	State string `json:"state"`
}

func unlockCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "unlock [1password|bitwarden|keepassxc|pass|vault]",
		Short:     "Unlock your password manager or the vault for sign-ins",
		Long:      "Asks for the master password of the store that you name, or of each that is locked. The service keeps the key in memory only.",
		Example:   "  pillion unlock\n  pillion unlock bitwarden",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: []string{"1password", "bitwarden", "keepassxc", "pass", "vault"},
		RunE: func(command *cobra.Command, args []string) error {
			stores, err := storesToUnlock(command.Context(), strings.ToLower(strings.Join(args, "")))
			if err != nil {
				return err
			}
			if len(stores) > 1 && !stdinIsTerminal() {
				return usageError("Several stores are locked, and standard input holds one password.", "Name one, as in `pillion unlock "+stores[0].Name+"`.")
			}
			for i, s := range stores {
				if err := unlock(command.Context(), s); err != nil {
					return err
				}
				if stores[i].State = "unlocked"; !wantsJSON(command) {
					fmt.Printf("%s is unlocked.\n", s.inWords())
				}
			}
			if wantsJSON(command) {
				return printJSON(params{"ok": true, "stores": stores})
			}
			if len(stores) == 0 {
				fmt.Println("Nothing is locked. To start a vault with a passphrase, run `pillion unlock vault`.")
			}
			return nil
		},
	}
}

func (s store) inWords() string {
	if s.Name == "vault" {
		return "The vault"
	}
	return s.Title
}

func storesToUnlock(ctx context.Context, name string) ([]store, error) {
	result, err := asOwner(ctx, "stores.list", params{"name": name})
	if err != nil {
		return nil, err
	}
	var listed struct{ Stores []store }
	err = result.Decode(&listed)
	return slices.DeleteFunc(listed.Stores, func(s store) bool { return name == "" && s.State != "locked" }), err
}

func unlock(ctx context.Context, s store) (err error) {
	var password string
	switch {
	case s.Name == "vault" && s.State == "not_set_up":
		password, err = readNewSecret(ctx, "Choose a passphrase for the vault")
	case s.Name == "vault":
		password, err = readSecret(ctx, "The vault's passphrase")
	case s.State == "locked" || s.State == "unlocked":
		password, err = readSecret(ctx, "Master password for "+s.Title)
	}
	if err == nil {
		// For a manager that is missing or not set up, the answer says what to do.
		_, err = asOwner(ctx, "stores.unlock", params{"name": s.Name, "password": password})
	}
	return err
}

func lockCommand() *cobra.Command {
	return &cobra.Command{
		Use: "lock", Short: "Make the service forget the keys that it holds", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			result, err := asOwner(command.Context(), "stores.lock", params{})
			return show(command, result, err, func(struct{}) { fmt.Println("The service has forgotten its keys.") })
		},
	}
}

func stdinIsTerminal() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// readSecret prompts without echo on a terminal, and otherwise takes standard input's one line.
func readSecret(ctx context.Context, prompt string) (string, error) {
	secrets, err := readSecrets(ctx, prompt)
	if err != nil {
		return "", err
	}
	return secrets[0], nil
}

// readNewSecret has a person type it twice.
func readNewSecret(ctx context.Context, prompt string) (string, error) {
	first, err := readSecret(ctx, prompt)
	if err != nil || !stdinIsTerminal() {
		return first, err
	}
	second, err := readSecret(ctx, "Type it again")
	if err == nil && first != second {
		return "", usageError("The two differ, so nothing was saved.", "Run the command again.")
	}
	return first, err
}

// readSecrets reads one secret for each prompt.
func readSecrets(ctx context.Context, prompts ...string) (secrets []string, err error) {
	if stdinIsTerminal() {
		for _, prompt := range prompts {
			typed, err := readHidden(ctx, prompt)
			if err != nil {
				return nil, err
			}
			secrets = append(secrets, typed)
		}
		return secrets, nil
	}
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(os.Stdin, maxSecretBytes+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	secrets = strings.Split(strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), "\n")
	if len(secrets) != len(prompts) || slices.Contains(secrets, "") || len(data) > maxSecretBytes {
		return nil, usageError(fmt.Sprintf("Standard input must hold %d line(s) of up to %d bytes in all: %s.", len(prompts), maxSecretBytes, strings.Join(prompts, "; ")),
			"Pipe that in, or run the command in a terminal to be asked.")
	}
	return secrets, nil
}

func readHidden(ctx context.Context, prompt string) (string, error) {
	stdin := int(os.Stdin.Fd())
	before, err := term.GetState(stdin)
	if err != nil {
		return "", err
	}
	fmt.Fprint(os.Stderr, prompt+": ")
	defer fmt.Fprintln(os.Stderr)
	var typed []byte
	done := make(chan error, 1)
	go func() {
		var err error
		typed, err = term.ReadPassword(stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return string(typed), err
	case <-ctx.Done():
		_ = term.Restore(stdin, before) // Otherwise Ctrl-C leaves the terminal without echo.
		return "", ctx.Err()
	}
}
