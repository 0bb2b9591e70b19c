package service

import (
	"context"
	"runtime"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/version"
	"github.com/pillion-browser/pillion/protocol"
)

func sessionMethods() []*method {
	return append([]*method{
		declare("hello", "Versions, connected browsers and loaded packs.", hello),
		declare("methods.list", "Describes methods, with a JSON Schema of their parameters.", listMethods),
		declare("browsers.await", "Waits for the browser that `pillion browser` started.", awaitBrowser).forOwner(),
	}, probeMethods()...)
}

type helloResult struct {
	RuntimeVersion  string `json:"runtime_version"`
	ProtocolVersion int    `json:"protocol_version"`
	// ExtensionVersion is that of the bundled extension. Each browser reports its own.
	ExtensionVersion string         `json:"extension_version"`
	Agent            string         `json:"agent,omitempty"`
	Browsers         []browser.Info `json:"browsers"`
	Packs            []packVersion  `json:"packs"`
	// Mismatches are the browsers whose extension is not the bundled one.
	Mismatches []browser.Mismatch `json:"mismatches,omitempty"`
	// Usage is for the owner alone.
	Usage *usage `json:"usage,omitempty"`
}

type usage struct {
	Goroutines int `json:"goroutines"`
	// HeapBytes is what is left after a garbage collection.
	HeapBytes uint64 `json:"heap_bytes"`
}

func measureUsage() *usage {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return &usage{runtime.NumGoroutine(), memory.HeapAlloc}
}

type packVersion struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

func hello(c *call, _ common) (helloResult, error) {
	result := helloResult{
		RuntimeVersion: version.Runtime, ProtocolVersion: protocol.Version, ExtensionVersion: version.Runtime,
		Agent: c.caller.agent, Browsers: c.hub.Browsers(), Packs: []packVersion{}, Mismatches: c.hub.Mismatches(),
	}
	if c.caller == Owner {
		result.Usage = measureUsage()
	}
	for _, loaded := range c.packs.List() {
		if loaded.Error == nil {
			result.Packs = append(result.Packs, packVersion{loaded.Name, loaded.Version})
		}
	}
	return result, nil
}

type listMethodsParams struct {
	common
	Name string `json:"name,omitempty" jsonschema:"One method; by default all."`
}

type listMethodsResult struct {
	Methods []methodDescription `json:"methods"`
}

type methodDescription struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Params      *jsonschema.Schema `json:"params"`
}

func listMethods(c *call, p listMethodsParams) (result listMethodsResult, err error) {
	for _, m := range c.methods {
		if !m.ownerOnly && (p.Name == "" || p.Name == m.name) {
			result.Methods = append(result.Methods, methodDescription{m.name, m.doc, m.schema()})
		}
	}
	if result.Methods == nil {
		err = protocol.Errorf(protocol.NotFound, "There is no method %q.", p.Name).WithHint("Leave name out to see them all.")
	}
	return result, err
}

type awaitBrowserParams struct {
	common
	Launch string `json:"launch"`
}

func awaitBrowser(c *call, p awaitBrowserParams) (browser.Info, error) {
	for {
		changed := c.hub.Changed()
		if b := c.hub.Launched(p.Launch); b != nil {
			return b.Info(), nil
		}
		select {
		case <-changed:
		case <-c.ctx.Done():
			return browser.Info{}, context.Cause(c.ctx)
		}
	}
}
