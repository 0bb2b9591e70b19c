package installer

import (
	"errors"

	winreg "golang.org/x/sys/windows/registry"
)

type currentUser struct{}

func userRegistry() registry { return currentUser{} }

func (currentUser) get(key, name string) string {
	opened, err := winreg.OpenKey(winreg.CURRENT_USER, key, winreg.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer opened.Close()
	value, _, _ := opened.GetStringValue(name)
	return value
}

func (currentUser) set(key, name, value string) error {
	opened, _, err := winreg.CreateKey(winreg.CURRENT_USER, key, winreg.SET_VALUE)
	if err != nil {
		return err
	}
	defer opened.Close()
	return opened.SetStringValue(name, value)
}

func (currentUser) remove(key, name string) error {
	opened, err := winreg.OpenKey(winreg.CURRENT_USER, key, winreg.SET_VALUE)
	if err == nil {
		defer opened.Close()
		if name == "" {
			err = winreg.DeleteKey(winreg.CURRENT_USER, key)
		} else {
			err = opened.DeleteValue(name)
		}
	}
	if errors.Is(err, winreg.ErrNotExist) {
		return nil
	}
	return err
}
