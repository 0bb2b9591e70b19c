package setup

import (
	"errors"
	"os/user"
	"syscall"
)

func runAs(*user.User) (*syscall.SysProcAttr, error) { return nil, errors.ErrUnsupported }
