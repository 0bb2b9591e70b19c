package managers

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"time"
)

const (
	bitwardenEmail = "test@example.com"
	bitwardenUser  = "11111111-1111-4111-8111-111111111111"
)

type object = map[string]any

// A bitwardenServer is as much of the service as bw needs to sign in, sync and create an item.
type bitwardenServer struct {
	keys    bitwardenKeys
	mu      sync.Mutex
	ciphers []object
}

func serveBitwarden(items []Item) (*httptest.Server, error) {
	keys, err := newBitwardenKeys()
	if err != nil {
		return nil, err
	}
	b := &bitwardenServer{keys: keys, ciphers: []object{}}
	for _, item := range items {
		b.add(b.cipher(item))
	}
	kdf := object{"kdfType": 0, "iterations": bitwardenRounds}
	unlock := object{"salt": bitwardenEmail, "kdf": kdf, "masterKeyEncryptedUserKey": keys.wrappedUser}
	accountKeys := object{"publicKeyEncryptionKeyPair": object{"publicKey": keys.public, "wrappedPrivateKey": keys.wrappedPrivate}}
	profile := object{
		"id": bitwardenUser, "email": bitwardenEmail, "emailVerified": true, "premium": true, "securityStamp": "stamp",
		"key": keys.wrappedUser, "privateKey": keys.wrappedPrivate, "accountKeys": accountKeys, "organizations": []any{},
	}
	fixed := map[string]any{
		"GET /api/config":                               object{"version": "2026.9.0", "featureStates": object{}},
		"GET /api/accounts/revision-date":               time.Now().UnixMilli(),
		"POST /identity/accounts/prelogin/password":     object{"kdfSettings": kdf, "salt": bitwardenEmail},
		"POST /api/accounts/key-management/user-key-id": object{},
		"POST /identity/connect/token": object{
			"access_token": bitwardenToken(), "token_type": "Bearer", "expires_in": 86400, "refresh_token": "refresh",
			"Key": keys.wrappedUser, "PrivateKey": keys.wrappedPrivate, "AccountKeys": accountKeys, "Kdf": 0, "KdfIterations": bitwardenRounds,
			"UserDecryptionOptions": object{"hasMasterPassword": true, "masterPasswordUnlock": unlock},
		},
	}
	mux := http.NewServeMux()
	for route, answer := range fixed {
		mux.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { reply(w, answer) })
	}
	mux.HandleFunc("GET /api/sync", func(w http.ResponseWriter, _ *http.Request) {
		b.mu.Lock()
		defer b.mu.Unlock()
		reply(w, object{"profile": profile, "ciphers": b.ciphers, "userDecryption": object{"masterPasswordUnlock": unlock}})
	})
	mux.HandleFunc("POST /api/ciphers", func(w http.ResponseWriter, r *http.Request) {
		var cipher object
		if err := json.NewDecoder(r.Body).Decode(&cipher); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		delete(cipher, "attachments") // A map in requests, but a list in replies.
		b.add(cipher)
		reply(w, cipher)
	})
	return httptest.NewTLSServer(mux), nil
}

func reply(w http.ResponseWriter, answer any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer)
}

func (b *bitwardenServer) add(cipher object) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now().UTC().Format(time.RFC3339)
	cipher["id"] = fmt.Sprintf("22222222-2222-4222-8222-%012d", len(b.ciphers))
	cipher["creationDate"], cipher["revisionDate"], cipher["edit"], cipher["viewPassword"] = now, now, true, true
	cipher["favorite"], cipher["organizationUseTotp"] = false, false
	b.ciphers = append(b.ciphers, cipher)
}

func (b *bitwardenServer) cipher(item Item) object {
	field := b.keys.user.field
	cipher := object{"name": field(item.title()), "reprompt": 0}
	if item.Reprompt {
		cipher["reprompt"] = 1
	}
	if card := item.Card; card != nil {
		cipher["type"], cipher["card"] = 3, object{
			"cardholderName": field(card.Holder), "number": field(card.Number), "code": field(card.Code),
			"expMonth": field(strconv.Itoa(card.Month)), "expYear": field(strconv.Itoa(card.Year)),
		}
		return cipher
	}
	checksum := sha256.Sum256([]byte(item.URL))
	uri := object{"uri": field(item.URL), "match": item.Match, "uriChecksum": field(base64.StdEncoding.EncodeToString(checksum[:]))}
	cipher["type"], cipher["login"] = 1, object{
		"username": field(item.Username), "password": field(item.Password), "totp": field(item.Seed), "uris": []object{uri},
	}
	return cipher
}

// bitwardenToken is a JWT, whose signature bw does not check.
func bitwardenToken() string {
	claims := fmt.Appendf(nil, `{"sub":%q,"email":%q,"email_verified":true,"premium":true,"amr":["Application"],"exp":%d}`,
		bitwardenUser, bitwardenEmail, time.Now().Add(24*time.Hour).Unix())
	part := base64.RawURLEncoding.EncodeToString
	return part([]byte(`{"alg":"none"}`)) + "." + part(claims) + ".unsigned"
}
