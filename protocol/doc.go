// Package protocol defines what agents and the Pillion service say to each
// other: JSON-RPC 2.0 messages, the result envelope, error codes and limits.
// It also holds the framing that links the service to a browser.
//
// README.md in this folder describes the wire in full.
package protocol

// Version is the protocol's major version. Methods, fields and error codes
// are added without changing it.
const Version = 1
