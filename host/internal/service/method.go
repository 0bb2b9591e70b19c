package service

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/protocol"
)

// A method is declared once. Its parameter checks, its description for agents
// and its entry in the reference all derive from that declaration.
type method struct {
	name string
	doc  string
	// ownerOnly methods do not exist for agents.
	ownerOnly bool
	// changesAccess marks the owner's methods that go into the audit log.
	changesAccess bool
	// level is the grant that the method needs on the page that it addresses.
	level access.Level
	// movesTab methods need no grant on the agent's own tabs, and act on any other.
	movesTab bool
	// bulky methods hold a whole table in memory, so a connection's calls of them take turns.
	bulky bool
	// timeout replaces the default deadline.
	timeout time.Duration
	result  reflect.Type
	schema  func() *jsonschema.Schema
	// bind decodes the parameters and returns the call that they make.
	bind func(raw json.RawMessage) (common, func(*call) (any, error), error)
}

// common holds the parameters of every method.
type common struct {
	TimeoutMS int    `json:"timeout_ms,omitempty" jsonschema:"Deadline in milliseconds."`
	Workspace string `json:"workspace,omitempty" jsonschema:"Whose tabs these are; by default the agent's name."`
	Reason    string `json:"reason,omitempty" jsonschema:"Why a generic read is needed on a page that a pack's tool covers."`
}

func (c common) shared() common { return c }

type parameters interface{ shared() common }

// nothing is the result of a method that has no fields of its own.
type nothing struct{}

func allMethods() []*method {
	return slices.Concat(sessionMethods(), tabMethods(), pageMethods(), seeingMethods(), actingMethods(), fileMethods(), extractMethods(),
		formMethods(), scriptMethods(), taskMethods(), skillMethods(), authorMethods(), artifactMethods(), askMethods(), controlMethods(),
		credentialMethods(), vaultMethods(), scheduleMethods())
}

func declare[P parameters, R any](name, doc string, run func(*call, P) (R, error)) *method {
	m := &method{name: name, doc: doc, result: reflect.TypeFor[R]()}
	m.schema = sync.OnceValue(func() *jsonschema.Schema {
		schema, err := jsonschema.For[P](nil)
		if err != nil {
			panic(fmt.Sprintf("parameters of %s: %v", name, err))
		}
		return schema
	})
	m.bind = func(raw json.RawMessage) (common, func(*call) (any, error), error) {
		var params P
		err := m.decode(raw, &params)
		return params.shared(), func(c *call) (any, error) { return run(c, params) }, err
	}
	return m
}

func (m *method) forOwner() *method {
	m.ownerOnly = true
	return m
}

func (m *method) audited() *method {
	m.changesAccess = true
	return m
}

func (m *method) needs(level access.Level) *method {
	m.level = level
	return m
}

func (m *method) moving() *method {
	m.level, m.movesTab = access.Read, true
	return m
}

func (m *method) inTurn() *method {
	m.bulky = true
	return m
}

func (m *method) lasting(timeout time.Duration) *method {
	m.timeout = timeout
	return m
}

func (m *method) decode(raw json.RawMessage, params any) error {
	if len(bytes.TrimSpace(raw)) == 0 {
		raw = json.RawMessage("{}")
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(raw, &given); err != nil {
		return errors.New("params must be an object")
	}
	schema := m.schema()
	for name := range given {
		if schema.Properties[name] == nil {
			return fmt.Errorf("there is no parameter %q; it takes %s", name,
				strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
		}
	}
	for _, name := range schema.Required {
		if value, ok := given[name]; !ok || string(value) == "null" {
			return fmt.Errorf("the parameter %q is required", name)
		}
	}
	err := protocol.Unmarshal(raw, params)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mistyped.Field[strings.LastIndexByte(mistyped.Field, '.')+1:]
		if property := schema.Properties[name]; property != nil {
			return fmt.Errorf("the parameter %q must be of type %s, not %s", name, typeName(property), mistyped.Value)
		}
	}
	return err
}

func typeName(schema *jsonschema.Schema) string {
	if len(schema.Types) > 0 {
		return schema.Types[len(schema.Types)-1] // The first is "null".
	}
	return schema.Type
}
