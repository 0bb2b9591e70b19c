package extension

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// link joins a module and all that it imports into one classic script, which
// runs once however often it is injected. Each module keeps its own scope.
// Modules may have no default export, no exported variable that changes, and no cycles.
func link(files fs.FS, entry string) ([]byte, error) {
	l := linker{
		files: files, variables: map[string]string{},
		imports:  regexp.MustCompile(`(?m)^(import|export) (?:\{([^}]*)\}|\* as (\w+)) from "([^"]+)";$`),
		exports:  regexp.MustCompile(`(?m)^export ((?:async )?(?:function\*?|const|class) ([\w$]+))`),
		comments: regexp.MustCompile(`(?m)^ */\*\*(?:[^*]|\*[^/])*\*/\n`),
	}
	if _, err := l.add(entry); err != nil {
		return nil, err
	}
	members, err := fs.ReadFile(files, membersModule)
	if err != nil {
		return nil, err
	}
	script, err := respell([]byte(l.script.String()), members)
	// A symbol, because an element's id can stand in for any global name.
	return fmt.Appendf(nil, "globalThis[Symbol.for(%q)] ??= (() => {\n\"use strict\";\n%s%sreturn true;\n})();\n", entry, members, script), err
}

type linker struct {
	files                      fs.FS
	imports, exports, comments *regexp.Regexp
	// variables names each module's exports. It is empty while the module's own imports are being added.
	variables map[string]string
	script    strings.Builder
}

func (l *linker) add(module string) (variable string, err error) {
	if variable, seen := l.variables[module]; seen {
		if variable == "" {
			return "", fmt.Errorf("%s imports itself through other modules", module)
		}
		return variable, nil
	}
	l.variables[module] = ""
	variable = fmt.Sprintf("module$%d", len(l.variables))
	source, err := fs.ReadFile(l.files, module)
	if err != nil {
		return "", err
	}

	var head strings.Builder
	var exported []string
	for _, statement := range l.imports.FindAllStringSubmatch(string(source), -1) {
		keyword, names, namespace, from := statement[1], statement[2], statement[3], statement[4]
		dependency, err := l.add(path.Join(path.Dir(module), from))
		if err != nil {
			return "", err
		}
		switch {
		case namespace != "":
			fmt.Fprintf(&head, "const %s = %s;\n", namespace, dependency)
		case keyword == "export":
			exported = append(exported, fmt.Sprintf("...(({%s}) => ({%[1]s}))(%s)", names, dependency))
		default:
			fmt.Fprintf(&head, "const {%s} = %s;\n", strings.ReplaceAll(names, " as ", ": "), dependency)
		}
	}
	for _, declaration := range l.exports.FindAllStringSubmatch(string(source), -1) {
		exported = append(exported, declaration[2])
	}
	body := l.comments.ReplaceAll(l.exports.ReplaceAll(l.imports.ReplaceAll(source, nil), []byte("$1")), nil)
	fmt.Fprintf(&l.script, "// %s\nconst %s = (() => {\n%s%sreturn {%s};\n})();\n", module, variable, &head, body, strings.Join(exported, ", "))
	l.variables[module] = variable
	return variable, nil
}
