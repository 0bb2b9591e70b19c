package home

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Config is the content of config.yaml, with defaults filled in.
type Config struct {
	Format int `yaml:"format"`
	// Port, when set, is the only port that the service may take.
	Port           int     `yaml:"port"`
	AllowedOrigins Strings `yaml:"allowed_origins"`
	ExportDir      string  `yaml:"export_dir"`
	// UploadDirs are the only folders from which pages can be given files.
	UploadDirs Strings `yaml:"upload_dirs"`
	// Browser is the program that `pillion browser` runs.
	Browser string `yaml:"browser"`
}

// Strings is a list that may be typed as a single string.
type Strings []string

// UnmarshalYAML implements [yaml.Unmarshaler].
func (s *Strings) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*s = Strings{node.Value}
		return nil
	}
	return node.Decode((*[]string)(s))
}

// Config reads config.yaml, which is optional.
func (d Dir) Config() (Config, error) {
	path := d.Path("config.yaml")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Config{}, err
	}
	config := Config{Format: 1, ExportDir: filepath.Join("~", "Downloads", "Pillion")}
	if err := config.parse(data); err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	if err := CheckFormat(path, config.Format, 1); err != nil {
		return Config{}, err
	}
	config.ExportDir = d.resolve(config.ExportDir)
	for i, dir := range config.UploadDirs {
		config.UploadDirs[i] = d.resolve(dir)
	}
	return config, nil
}

func (c *Config) parse(data []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s; write one `key: value` a line, indented with spaces", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if err := c.apply(document.Content[0]); err != nil {
			return err
		}
	}
}

func (c *Config) apply(settings *yaml.Node) error {
	if settings.Tag == "!!null" {
		return nil
	}
	if settings.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: expected `key: value`, with a space after the colon", settings.Line)
	}
	var known []string
	for field := range reflect.TypeFor[Config]().Fields() {
		known = append(known, field.Tag.Get("yaml"))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(settings.Content, 2) {
		key, value := pair[0], pair[1]
		index := slices.Index(known, key.Value)
		if index < 0 {
			return fmt.Errorf("line %d: unknown key %q; the keys are %s", key.Line, key.Value, strings.Join(known, ", "))
		}
		if seen[key.Value] {
			return fmt.Errorf("line %d: %s is set twice; keep one", key.Line, key.Value)
		}
		seen[key.Value] = true
		field := reflect.ValueOf(c).Elem().Field(index)
		if err := value.Decode(field.Addr().Interface()); err != nil {
			return fmt.Errorf("line %d: %s takes %s", key.Line, key.Value, kindOf(field))
		}
		if err := c.check(); err != nil {
			return fmt.Errorf("line %d: %w", key.Line, err)
		}
	}
	return nil
}

func kindOf(field reflect.Value) string {
	switch field.Kind() {
	case reflect.Int:
		return "a whole number, without quotes"
	case reflect.Slice:
		return "a list of strings"
	default:
		return "one string; put it in quotes"
	}
}

func (c *Config) check() error {
	if c.Port < 0 || c.Port > 65535 {
		return fmt.Errorf("port %d is not between 1 and 65535", c.Port)
	}
	for _, origin := range c.AllowedOrigins {
		if !strings.Contains(origin, "://") || strings.ContainsAny(origin, "*, ") {
			return fmt.Errorf("allowed_origins takes a list of exact origins, such as tauri://localhost, not %q", origin)
		}
	}
	return nil
}

// resolve reads ~ as the user's folder, and a relative path from the home folder.
func (d Dir) resolve(path string) string {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		if user, err := os.UserHomeDir(); err == nil {
			return filepath.Join(user, path[1:])
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return d.Path(path)
}
