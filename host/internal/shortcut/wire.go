// Package shortcut has a running service carry out the everyday commands.
//
// The binary's libraries take several times longer to initialise than such a
// command takes to run. Go initialises packages in the order of their paths as
// soon as their imports are ready, so this one, which imports next to nothing,
// comes before them all. It hands the command over from its init function and
// exits. If no service takes the command, the program starts as usual.
package shortcut

import "slices"

var everyday = [...]string{
	"back", "batch", "call", "click", "close", "dialog", "eval", "fill", "goto", "hover", "open", "press", "reload",
	"scroll", "select", "show", "snapshot", "state", "tabs", "text", "wait",
}

// Suits reports whether a command line needs nothing of its caller's terminal or working folder.
func Suits(args []string) bool {
	return len(args) > 0 && slices.Contains(everyday[:], args[0]) && !slices.Contains(args, "-")
}

// A Request is a command line, with what it would take from its surroundings.
type Request struct {
	Version string
	// Executable is set if the environment names no home folder, since the program's place may then name one.
	Executable       string
	Token, Workspace string
	Args             []string
}

// Taken is what the service writes before it does anything. The rest of its answer is one [Outcome].
const Taken = "+"

// An Outcome is what a command printed, and its exit status.
type Outcome struct {
	Status         byte
	Stdout, Stderr []byte
}

// fields lists the request in the order of [Parse].
func (r Request) fields() []string {
	return append([]string{r.Version, r.Executable, r.Token, r.Workspace}, r.Args...)
}

// Parse reads the fields of a greeting's command.
func Parse(fields []string) (_ Request, ok bool) {
	if len(fields) < 5 {
		return Request{}, false
	}
	return Request{fields[0], fields[1], fields[2], fields[3], fields[4:]}, true
}

// greeting is the request as the first message on the owner's socket. Importing encoding/json would put this package
// behind many others.
func (r Request) greeting() []byte {
	const digits = "0123456789abcdef"
	text := []byte(`{"role":"command","command":[`)
	for _, field := range r.fields() {
		text = append(text, '"')
		for _, b := range []byte(field) {
			if b < ' ' || b == '"' || b == '\\' {
				text = append(text, '\\', 'u', '0', '0', digits[b>>4], digits[b&15])
			} else {
				text = append(text, b)
			}
		}
		text = append(text, '"', ',')
	}
	return sized(append(text[:len(text)-1], "]}"...))
}

// Encode writes the outcome as the service sends it.
func (o Outcome) Encode() []byte {
	return append(append([]byte{o.Status}, sized(o.Stdout)...), sized(o.Stderr)...)
}

func decodeOutcome(data []byte) (o Outcome, whole bool) {
	if len(data) == 0 {
		return o, false
	}
	o.Status = data[0]
	if o.Stdout, data, whole = cutSized(data[1:]); whole {
		o.Stderr, _, whole = cutSized(data)
	}
	return o, whole
}

// sized puts the length first, as native messaging does.
func sized(data []byte) []byte {
	n := len(data)
	return append([]byte{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)}, data...)
}

func cutSized(data []byte) (part, rest []byte, whole bool) {
	if len(data) < 4 {
		return nil, nil, false
	}
	end := 4 + (int(data[0]) | int(data[1])<<8 | int(data[2])<<16 | int(data[3])<<24)
	if end > len(data) {
		return nil, nil, false
	}
	return data[4:end], data[end:], true
}
