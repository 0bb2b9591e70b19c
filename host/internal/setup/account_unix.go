//go:build unix

package setup

import (
	"errors"
	"os/user"
	"strconv"
	"syscall"
)

func runAs(account *user.User) (*syscall.SysProcAttr, error) {
	uid, errUID := strconv.ParseUint(account.Uid, 10, 32)
	gid, errGID := strconv.ParseUint(account.Gid, 10, 32)
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(errUID, errGID)
}
