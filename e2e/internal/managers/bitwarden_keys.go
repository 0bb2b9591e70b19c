package managers

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"slices"
)

// bitwardenRounds is the fewest that bw accepts.
const bitwardenRounds = 5000

// A bitwardenKey is 32 bytes for AES-CBC, then 32 for HMAC.
type bitwardenKey []byte

type bitwardenKeys struct {
	user                                bitwardenKey
	wrappedUser, public, wrappedPrivate string
}

func newBitwardenKeys() (bitwardenKeys, error) {
	master, err := pbkdf2.Key(sha256.New, Master, []byte(bitwardenEmail), bitwardenRounds, 32)
	if err != nil {
		return bitwardenKeys{}, err
	}
	pair, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return bitwardenKeys{}, err
	}
	enc, encErr := hkdf.Expand(sha256.New, master, "enc", 32)
	mac, macErr := hkdf.Expand(sha256.New, master, "mac", 32)
	private, privateErr := x509.MarshalPKCS8PrivateKey(pair)
	public, publicErr := x509.MarshalPKIXPublicKey(&pair.PublicKey)
	if err := errors.Join(encErr, macErr, privateErr, publicErr); err != nil {
		return bitwardenKeys{}, err
	}
	user := bitwardenKey(randomBytes(64))
	return bitwardenKeys{user, bitwardenKey(slices.Concat(enc, mac)).seal(user), base64.StdEncoding.EncodeToString(public), user.seal(private)}, nil
}

func (key bitwardenKey) seal(plain []byte) string {
	padding := aes.BlockSize - len(plain)%aes.BlockSize
	data, iv := slices.Concat(plain, bytes.Repeat([]byte{byte(padding)}, padding)), randomBytes(aes.BlockSize)
	block, _ := aes.NewCipher(key[:32]) // The size is right.
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(data, data)
	mac := hmac.New(sha256.New, key[32:])
	mac.Write(slices.Concat(iv, data))
	text := base64.StdEncoding.EncodeToString
	return "2." + text(iv) + "|" + text(data) + "|" + text(mac.Sum(nil))
}

// field seals text, or gives null for none.
func (key bitwardenKey) field(text string) any {
	if text == "" {
		return nil
	}
	return key.seal([]byte(text))
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.Read(data) // It never fails.
	return data
}
