// Package version holds the version of this build.
package version

// Runtime is the version of the binary, and of the extension inside it.
const Runtime = "0.1.0"
