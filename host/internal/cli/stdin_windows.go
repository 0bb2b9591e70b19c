package cli

import "os"

func messageInput() *os.File { return os.Stdin }
