// Package rules loads the built-in redaction rules and word lists, which are embedded YAML.
package rules

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

// The names of the rules that Go code refers to.
const (
	APIKey        = "api_key"
	Authorization = "authorization"
	BankAccount   = "bank_account"
	Card          = "card"
	Cookie        = "cookie"
	DateOfBirth   = "date_of_birth"
	Email         = "email"
	IBAN          = "iban"
	JWT           = "jwt"
	NationalID    = "national_id"
	Password      = "password"
	PersonName    = "person_name"
	Phone         = "phone"
	PrivateKey    = "private_key"
	Secret        = "secret"
	StreetAddress = "street_address"
	URLPassword   = "url_password"
	URLSignature  = "url_signature"

	// Key redacts the values of the configured keys, and Unscannable a value that reached a limit.
	// They have no YAML definition and cannot be disabled.
	Key         = "key"
	Unscannable = "unscannable"
)

// Rule is one entry of a file in the builtin directory.
type Rule struct {
	Name string `yaml:"name"`
	// IsPersonal marks a rule for personal data, from which identity attributes are exempt.
	IsPersonal bool      `yaml:"personal"`
	Labels     []Labels  `yaml:"labels"`
	Formats    []Format  `yaml:"formats"`
	Commands   []Command `yaml:"commands"`
	// Redacts and Keeps hold the true and false examples, one on each line. The directory's README has the notation.
	Redacts string `yaml:"redacts"`
	Keeps   string `yaml:"keeps"`
}

// Labels lists the terms that make a label sensitive. A dash joins the words of a phrase.
type Labels struct {
	Kind       string      `yaml:"kind"`
	Confidence string      `yaml:"confidence"`
	Terms      lex.WordSet `yaml:"terms"`
}

// Format describes a token, either by Regex or by the other fields.
type Format struct {
	// A token is one of Prefixes and the whole run of Alphabet after it, which has at least MinLength bytes.
	Prefixes  lex.WordSet `yaml:"prefixes"`
	Alphabet  string      `yaml:"alphabet"`
	MinLength int         `yaml:"min_length"`
	// Regex is in RE2 syntax. If it has a group named secret, only that group is redacted.
	Regex string `yaml:"regex"`
}

// Command is a family of programs that take a password under no sensitive label.
type Command struct {
	Programs lex.WordSet `yaml:"programs"`
	// Flags take the password, attached or as the next argument.
	Flags lex.WordSet `yaml:"flags"`
	// IsAttached is true if a separate argument is not the password, as after mysql's -p.
	IsAttached bool `yaml:"attached"`
	// Separator separates a user name from the password.
	Separator string `yaml:"separator"`
	// IsLastArgument is true if, with one of Flags, the password is the last argument.
	IsLastArgument bool `yaml:"last_argument"`
	// ReadsStdin is true if, with one of Flags if there are any, the password is the standard input.
	ReadsStdin bool `yaml:"stdin"`
}

//go:embed builtin/*.yaml words.yaml given_names.txt
var files embed.FS

// BuiltIn holds every built-in rule.
var BuiltIn = func() (all []Rule) {
	paths, _ := fs.Glob(files, "builtin/*.yaml") // The pattern is valid.
	for _, path := range paths {
		all = append(all, decodeFile[[]Rule](path)...)
	}
	return all
}()

// ListNames returns the sorted names of the built-in rules.
func ListNames() []string {
	names := make([]string, len(BuiltIn))
	for i := range BuiltIn {
		names[i] = BuiltIn[i].Name
	}
	slices.Sort(names)
	return names
}

var wordLists = decodeFile[map[string]lex.WordSet]("words.yaml")

// GetWords returns a list of words.yaml. It is for package initialization, and panics if there is no such list.
func GetWords(name string) lex.WordSet {
	if wordLists[name] == nil {
		panic("words.yaml has no list " + name)
	}
	return wordLists[name]
}

// GivenNames holds given names that are not also common English words.
var GivenNames = func() lex.WordSet {
	_, names, _ := bytes.Cut(readFile("given_names.txt"), []byte("\n\n"))
	return lex.NewWordSet(string(names))
}()

func readFile(path string) []byte {
	content, err := files.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return content
}

func decodeFile[T any](path string) (decoded T) {
	decoder := yaml.NewDecoder(bytes.NewReader(readFile(path)))
	decoder.KnownFields(true)
	if err := decoder.Decode(&decoded); err != nil {
		panic(fmt.Errorf("embedded file %s: %w", path, err))
	}
	return decoded
}
