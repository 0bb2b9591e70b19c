package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/pillion-browser/pillion/protocol"
)

// maxNesting is the bound of encoding/json.
const maxNesting = 10_000

// parseRequest's error is a *protocol.Error for a call past a limit, and otherwise a *protocol.RPCError.
func parseRequest(data []byte) (request protocol.Message, err error) {
	if len(data) > protocol.MaxMessageBytes {
		return pastLimit(data, protocol.Errorf(protocol.LimitExceeded, "The call is longer than %d MiB.", protocol.MaxMessageBytes>>20).
			WithHint("Send it in smaller pieces."))
	}
	err = json.Unmarshal(data, &request)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		if strings.Contains(err.Error(), "max depth") {
			return pastLimit(data, protocol.Errorf(protocol.LimitExceeded, "The call nests more than %d levels deep.", maxNesting).
				WithHint("Send the deep value as a string."))
		}
		return protocol.Message{}, &protocol.RPCError{Code: protocol.ParseError, Message: "The message is not JSON: " + err.Error() + "."}
	}
	if err != nil || request.JSONRPC != "2.0" || request.Method == "" {
		return request, &protocol.RPCError{
			Code:    protocol.InvalidRequest,
			Message: `Send one object a message, such as {"jsonrpc":"2.0","id":1,"method":"hello"}.`,
		}
	}
	return request, nil
}

// pastLimit looks for the id at the start of a call that cannot be read whole, so that its caller hears why.
func pastLimit(data []byte, refusal *protocol.Error) (protocol.Message, error) {
	decoder := json.NewDecoder(bytes.NewReader(data[:min(len(data), 4096)]))
	opening, _ := decoder.Token()
	for opening == json.Delim('{') {
		var value json.RawMessage
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			break
		}
		if key == "id" {
			return protocol.Message{ID: value}, refusal
		}
	}
	return protocol.Message{}, &protocol.RPCError{Code: protocol.InvalidRequest, Message: refusal.Error()}
}
