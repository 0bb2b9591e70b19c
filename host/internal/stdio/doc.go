// Package stdio serves the processes that exchange messages on standard input and output.
package stdio
