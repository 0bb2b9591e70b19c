package extension

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// The key is a symbol, because an element's id can stand in for any global name.
const wrapper = `(($modules) => {
"use strict";
try {
%s%sreturn $modules[%q].loaded;
} catch (error) {
console.error(error);
return false;
}
})((globalThis[Symbol.for("modules")] ??= {}));
`

// link turns each entry module, with all that it imports, into one classic script. A script leaves out the modules of
// those before it, which must have run. A module keeps its own scope, and runs once however often it is injected.
// Modules may have no default export, no exported variable that changes, and no cycles.
// A script's value is what its entry exports as `loaded`, or false if it throws.
func link(files fs.FS, entries ...string) (map[string][]byte, error) {
	l := linker{
		files: files, linked: map[string]bool{},
		imports:  regexp.MustCompile(`(?m)^(import|export) (?:\{([^}]*)\}|\* as (\w+)) from "([^"]+)";$`),
		exports:  regexp.MustCompile(`(?m)^export ((?:async )?(?:function\*?|const|class) ([\w$]+))`),
		comments: regexp.MustCompile(`(?m)^ */\*\*(?:[^*]|\*[^/])*\*/\n`),
	}
	members, err := fs.ReadFile(files, membersModule)
	if err != nil {
		return nil, err
	}
	scripts := map[string][]byte{}
	prelude := define(membersModule, string(members), nil)
	for _, entry := range entries {
		l.script.Reset()
		if err := l.add(entry); err != nil {
			return nil, err
		}
		script, err := respell([]byte(l.script.String()), members)
		if err != nil {
			return nil, err
		}
		scripts[entry] = fmt.Appendf(nil, wrapper, prelude, script, entry)
		prelude = ""
	}
	return scripts, nil
}

func define(module, body string, exported []string) string {
	return fmt.Sprintf("$modules[%q] ??= (() => {\n%sreturn {%s};\n})();\n", module, body, strings.Join(exported, ", "))
}

type linker struct {
	files                      fs.FS
	imports, exports, comments *regexp.Regexp
	// linked is false for a module while its own imports are being added.
	linked map[string]bool
	script strings.Builder
}

func (l *linker) add(module string) error {
	if done, seen := l.linked[module]; done {
		return nil
	} else if seen {
		return fmt.Errorf("%s imports itself through other modules", module)
	}
	l.linked[module] = false
	source, err := fs.ReadFile(l.files, module)
	if err != nil {
		return err
	}

	var head strings.Builder
	var exported []string
	for _, statement := range l.imports.FindAllStringSubmatch(string(source), -1) {
		keyword, names, namespace, from := statement[1], statement[2], statement[3], path.Join(path.Dir(module), statement[4])
		if err := l.add(from); err != nil {
			return err
		}
		switch {
		case namespace != "":
			fmt.Fprintf(&head, "const %s = $modules[%q];\n", namespace, from)
		case keyword == "export":
			exported = append(exported, fmt.Sprintf("...(({%s}) => ({%[1]s}))($modules[%q])", names, from))
		default:
			fmt.Fprintf(&head, "const {%s} = $modules[%q];\n", strings.ReplaceAll(names, " as ", ": "), from)
		}
	}
	for _, declaration := range l.exports.FindAllStringSubmatch(string(source), -1) {
		exported = append(exported, declaration[2])
	}
	head.Write(l.comments.ReplaceAll(l.exports.ReplaceAll(l.imports.ReplaceAll(source, nil), []byte("$1")), nil))
	l.script.WriteString(define(module, head.String(), exported))
	l.linked[module] = true
	return nil
}
