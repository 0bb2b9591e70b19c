package yamlnode

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pillion-browser/pillion/protocol"
)

// An Error is a mistake on one line. Cause and Fix are full sentences.
type Error struct {
	Line       int
	Cause, Fix string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s %s", e.Line, e.Cause, e.Fix) }

// Locate returns err as an Error, on the given line unless it has its own.
func Locate(err error, line int) *Error {
	if located, ok := errors.AsType[*Error](err); ok {
		return located
	}
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return &Error{line, refusal.Message, refusal.Hint}
	}
	return &Error{line, err.Error() + ".", "Check the file."}
}

// Parse returns the top value of a YAML text, which messages call name.
// Every error of this package is an [*Error].
func Parse(name, text string) (Field, error) {
	// Text copied from a web page has no-break spaces, which YAML takes for letters.
	text = strings.ReplaceAll(text, "\u00a0", " ")
	top := Field{Key: name, Line: 1}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return top, nil
		case err != nil:
			return top, explainSyntax(err, text)
		}
		next := Field{name, document.Content[0].Line, document.Content[0]}
		switch {
		case next.Empty():
		case top.Empty():
			top = next
		default:
			return top, &Error{document.Line, "A second YAML document starts here.", `Remove the "---" line.`}
		}
	}
}

// Value returns f as Go data. It refuses anchors that contain themselves or
// that expand out of proportion.
func (f Field) Value() (any, error) {
	var value any
	if f.Empty() {
		return value, nil
	}
	if err := f.Node.Decode(&value); err != nil {
		return nil, explain(err, f.Line)
	}
	return value, nil
}

func explain(err error, line int) *Error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if all, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = all.Errors[0]
	}
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	fix := "Check the indentation, brackets and quotes here, and put text with punctuation in quotes."
	if strings.Contains(message, "already defined") {
		fix = "Keep one of the two."
	}
	return &Error{line, fmt.Sprintf("This is not valid YAML: %.200s.", message), fix}
}

// explainSyntax finds the line of a syntax error. yaml.v3 names none for some
// errors, and for others the start of the enclosing block or the line before
// it, so this looks for the first lines that fail in the same way.
func explainSyntax(err error, text string) *Error {
	problem := explain(err, 1)
	lines := strings.SplitAfter(strings.TrimSuffix(text, "\n"), "\n")
	good, bad := 0, len(lines)
	for bad-good > 1 {
		middle := (good + bad) / 2
		var node yaml.Node
		if again := yaml.Unmarshal([]byte(strings.Join(lines[:middle], "")), &node); again != nil && again.Error() == err.Error() {
			bad = middle
		} else {
			good = middle
		}
	}
	problem.Line = bad
	line := lines[bad-1]
	switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t\u3000"))]; {
	case strings.Trim(indent, " ") != "":
		problem.Fix = "Indent with plain spaces, not tabs or wide spaces."
	case strings.HasPrefix(line, "```"):
		problem.Fix = "Remove the Markdown fence lines."
	case strings.Contains(line, " *") || strings.Contains(line, "[*"):
		problem.Fix = `Put a value that starts with * in quotes, as in "*.example.com".`
	}
	return problem
}
