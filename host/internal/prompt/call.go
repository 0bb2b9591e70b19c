package prompt

import (
	"encoding/json"

	"github.com/pillion-browser/pillion/protocol"
)

// A Call is what a model's use of a tool asks of the service.
type Call struct {
	Method string
	Params map[string]json.RawMessage
}

// Resolve turns a tool's name and arguments into a call in workspace, unless the arguments name another.
func (set *Toolset) Resolve(tool string, arguments json.RawMessage, workspace string) (Call, error) {
	params, err := decodeObject("The arguments", arguments)
	if err != nil {
		return Call{}, err
	}
	call := Call{tool, params}
	if tool == gateway {
		if call, err = set.unwrap(params); err != nil {
			return Call{}, err
		}
	}
	call = set.normalize(call)
	if call.Params["workspace"] == nil {
		call.Params["workspace"] = quote(workspace)
	}
	return call, nil
}

// unwrap finds the call in the gateway's arguments. Shared parameters may stand beside params.
func (set *Toolset) unwrap(arguments map[string]json.RawMessage) (Call, error) {
	var name string
	if given := arguments["method"]; given != nil && json.Unmarshal(given, &name) != nil {
		return Call{}, protocol.Errorf(protocol.InvalidArgument, "method must be a string.").
			WithHint("Leave it out to list the methods.")
	}
	if name == "" || string(unquote(arguments["describe"])) == "true" {
		return Call{"methods.list", map[string]json.RawMessage{"name": quote(set.methodName(name))}}, nil
	}
	params, err := decodeObject("params", unquote(arguments["params"]))
	if err != nil {
		return Call{}, err
	}
	for key, value := range arguments {
		if key != "method" && key != "params" && key != "describe" && params[key] == nil {
			params[key] = value
		}
	}
	return Call{name, params}, nil
}

func (set *Toolset) methodName(name string) string {
	if m, known := set.methods[name]; known {
		return m.Name
	}
	return name
}

// normalize mends two habits of models: naming a method as its tool, and
// quoting a number or object whose type the tool list did not state.
func (set *Toolset) normalize(call Call) Call {
	m, known := set.methods[call.Method]
	if !known {
		return call
	}
	for name, value := range call.Params {
		if schema := m.Params.Properties[name]; schema != nil && schema.Type != "string" && schema.Type != "" {
			call.Params[name] = unquote(value)
		}
	}
	var steps []map[string]json.RawMessage
	if m.Name == "batch" && json.Unmarshal(call.Params["steps"], &steps) == nil {
		for _, step := range steps {
			var name string
			if json.Unmarshal(step["method"], &name) == nil {
				step["method"] = quote(set.methodName(name))
			}
		}
		call.Params["steps"], _ = protocol.Marshal(steps)
	}
	return Call{m.Name, call.Params}
}

// decodeObject leaves out nulls, which some models send for every parameter that they do not use.
func decodeObject(what string, raw json.RawMessage) (map[string]json.RawMessage, error) {
	object := map[string]json.RawMessage{}
	if len(raw) > 0 && string(raw) != "null" && json.Unmarshal(raw, &object) != nil {
		return nil, protocol.Errorf(protocol.InvalidArgument, "%s must be a JSON object.", what).
			WithHint(`Write it as in {"url": "https://example.com"}.`)
	}
	for name, value := range object {
		if string(value) == "null" {
			delete(object, name)
		}
	}
	return object, nil
}

func quote(text string) json.RawMessage {
	quoted, _ := protocol.Marshal(text)
	return quoted
}

// unquote returns the JSON inside a string, or else the value as it is.
func unquote(value json.RawMessage) json.RawMessage {
	var text string
	if len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return value
}
