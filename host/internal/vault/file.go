package vault

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"filippo.io/age"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

const format = 1

// A vaultFile is what is on disk. Sites and user names are inside Data too.
type vaultFile struct {
	Format int `json:"format"`
	// ID names the key in the keychain.
	ID string `json:"id"`
	// WrappedKey is the key as an age file under the passphrase. Without it the key is in the keychain.
	WrappedKey []byte `json:"wrapped_key,omitempty"`
	// Data is the contents as an age file under the key.
	Data []byte `json:"data"`
}

func (f vaultFile) absent() bool { return f.Format == 0 }

type contents struct {
	Logins  []record `json:"logins"`
	Pending []record `json:"pending"`
	History []record `json:"history"`
}

type record struct {
	Entry
	Password string `json:"password"`
	Seed     string `json:"seed,omitempty"`
}

func (v *Vault) readFile() (file vaultFile, err error) {
	if err := home.ReadStore(v.path, format, &file); err != nil {
		return file, unreadable(err)
	}
	if !file.absent() && (file.ID == "" || len(file.Data) == 0) {
		return file, v.damaged(errors.New("a part is missing"))
	}
	return file, nil
}

// load reads the file every time, so that one that was damaged or restored meanwhile is not overwritten.
func (v *Vault) load() (vaultFile, *contents, error) {
	held := &contents{}
	file, err := v.readFile()
	if err != nil || file.absent() {
		return file, held, err
	}
	identity, err := v.key(file)
	if err != nil {
		return file, nil, err
	}
	plain, err := decrypt(file.Data, identity)
	if err != nil || json.Unmarshal(plain, held) != nil {
		return file, nil, v.damaged(errors.New("its key does not decrypt it"))
	}
	return file, held, nil
}

func (v *Vault) save(file vaultFile, held *contents) (err error) {
	if file.absent() {
		if file, err = v.createKey(); err != nil {
			return err
		}
	}
	plain, err := json.Marshal(held)
	if err == nil {
		file.Data, err = encrypt(plain, v.identity.Recipient())
	}
	if err == nil {
		err = home.WriteJSON(v.path, file)
	}
	if err != nil {
		return protocol.Errorf(protocol.StorageFailed, "The vault could not be saved: %v.", err).
			WithHint("Check that the home folder is writable and its disk has room.")
	}
	return nil
}

func (v *Vault) damaged(cause error) error { return unreadable(home.Damaged(v.path, cause)) }

func unreadable(cause error) error {
	return protocol.Errorf(protocol.StorageFailed, "The vault cannot be read: %v.", cause).WithHint("The file was left as it is.")
}

func encrypt(plain []byte, recipient age.Recipient) ([]byte, error) {
	var sealed bytes.Buffer
	writer, err := age.Encrypt(&sealed, recipient)
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(plain)
	err = errors.Join(err, writer.Close())
	return sealed.Bytes(), err
}

func decrypt(sealed []byte, identity age.Identity) ([]byte, error) {
	reader, err := age.Decrypt(bytes.NewReader(sealed), identity)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
