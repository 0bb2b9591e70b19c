package secret

import (
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/pillion-browser/pillion/protocol"
)

// OneTimeCode returns the TOTP code at a time. The seed is an otpauth://totp
// address, a steam:// address, or a base32 key in any case and grouping.
func OneTimeCode(seed Value, at time.Time) (Value, error) {
	// The library's errors quote the seed, so none is passed on.
	invalid := protocol.Errorf(protocol.InvalidArgument, "The one-time code's seed is neither a base32 key nor an otpauth://totp address.").
		WithHint("Copy the setup key from the site's two-step settings again.")
	key := strings.TrimSpace(seed.Reveal())
	options := totp.ValidateOpts{Digits: otp.DigitsSix}
	if rest, ok := strings.CutPrefix(key, "steam://"); ok {
		key, options = rest, totp.ValidateOpts{Digits: 5, Encoder: otp.EncoderSteam}
	} else if strings.Contains(key, "://") {
		address, err := otp.NewKeyFromURL(key)
		if err != nil || !strings.EqualFold(address.Type(), "totp") || address.Digits() < 1 || address.Digits() > 10 {
			return Value{}, invalid
		}
		key = address.Secret()
		options = totp.ValidateOpts{
			Period: uint(address.Period()), Digits: address.Digits(), Algorithm: address.Algorithm(), Encoder: address.Encoder(),
		}
	}
	key = strings.NewReplacer(" ", "", "-", "", "=", "").Replace(key)
	code, err := totp.GenerateCodeCustom(key, at, options)
	if err != nil || key == "" {
		return Value{}, invalid
	}
	return New(code), nil
}
