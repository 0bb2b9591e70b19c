package collect

import "github.com/tdewolff/parse/v2/js"

// ParseScript parses a pack's script as the function body that it is. If it cannot, it says where and why.
func ParseScript(source string) (program *js.AST, line int, problem string) {
	program, err := parseBody(source)
	if err != nil {
		line, problem = locateSyntaxError(source)
		return nil, line, problem
	}
	return program, 0, ""
}
