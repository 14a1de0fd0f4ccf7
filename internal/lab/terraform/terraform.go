// Package terraform gets what a provider needs if it runs the terraform CLI, as upjet's template does. Such
// a provider cannot download anything once it runs, so all is found or fetched before it starts.
package terraform

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The variables by which upjet's template, and Terraform, are told what to run.
const (
	VersionVariable       = "TERRAFORM_VERSION"
	SourceVariable        = "TERRAFORM_PROVIDER_SOURCE"
	PluginVersionVariable = "TERRAFORM_PROVIDER_VERSION"
	ConfigVariable        = "TF_CLI_CONFIG_FILE"
	pluginPathVariable    = "TERRAFORM_NATIVE_PROVIDER_PATH"
	pluginNameVariable    = "TERRAFORM_NATIVE_PROVIDER_BINARY"
)

// connector is the method by which upjet's controllers reach the CLI. Go keeps the name of each function
// in a binary, even a stripped one, and drops the methods of a type that is never made.
var connector = []string{"upjet/v2/pkg/controller.(*Connector).Connect", "upjet/pkg/controller.(*Connector).Connect"}

// IsRunBy says whether a provider's binary has a controller that runs the CLI. Its flags would not
// tell, since providers that have moved to upjet's other engines keep them.
func IsRunBy(binary string) (bool, error) {
	file, err := os.Open(binary)
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	const step, overlap = 1 << 20, 64
	chunk := make([]byte, step+overlap)
	for offset := int64(0); ; offset += step {
		n, err := file.ReadAt(chunk, offset)
		for _, name := range connector {
			if bytes.Contains(chunk[:n], []byte(name)) {
				return true, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
}

// A Request says what is known of a provider that runs the CLI.
type Request struct {
	// Variables are those that it will get from its Makefile or its image, and from the user.
	Variables map[string]string
	// Checkout is its checkout, and Image the folder of its unpacked image, if it has one.
	Checkout, Image string
	Progress        func(string)
}

// Prepare returns the variables, as NAME=VALUE, with which the provider finds Terraform and its plugin.
func Prepare(ctx context.Context, r Request) ([]string, error) {
	env := r.savings()
	program := r.inImage()
	if program == "" {
		var err error
		if program, err = r.program(ctx); err != nil {
			return nil, err
		}
	}
	search := r.Variables["PATH"]
	if search == "" {
		search = os.Getenv("PATH")
	}
	env = append(env, "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+search)
	if r.Variables[ConfigVariable] != "" {
		return env, nil
	}

	p, err := r.plugin()
	if err != nil {
		return nil, err
	}
	mirror, err := r.mirror(ctx, p, program)
	if err != nil {
		return nil, err
	}
	config, err := writeConfig(mirror)
	if err != nil {
		return nil, err
	}
	env = append(env, ConfigVariable+"="+config)
	if r.Variables[pluginNameVariable] != "" { // The template's image then has this too.
		env = append(env, pluginPathVariable+"="+p.binaryIn(mirror))
	}
	return env, nil
}

// savings returns the variables that make each run of Terraform cheaper, unless they are set already.
// A run starts its plugin several times, and much of each start goes to collecting garbage and to making keys
// for TLS. The plugin's socket needs no TLS, since it is in the control plane's folder, which only the user can open.
func (r Request) savings() []string {
	return slices.DeleteFunc([]string{"GOGC=400", "TF_DISABLE_PLUGIN_TLS=1"}, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, isSet := r.Variables[name]
		return isSet
	})
}

var versionFormat = regexp.MustCompile(`^v?\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$`)

// value returns a variable that must be set, and have a format.
func (r Request) value(name string, format *regexp.Regexp, example string) (string, error) {
	value := r.Variables[name]
	switch {
	case value == "":
		return "", fmt.Errorf("the provider runs the terraform CLI, and neither a Makefile nor an image gives its %s: "+
			"name its checkout or its package in --provider, or add --provider-env %[1]s=%s with its own value",
			name, example)
	case !format.MatchString(value):
		return "", fmt.Errorf("the provider's %s is %q, not like %s: add --provider-env %[1]s=VALUE", name, value, example)
	}
	return value, nil
}

func (r Request) version(name string) (string, error) {
	version, err := r.value(name, versionFormat, "1.5.7")
	return strings.TrimPrefix(version, "v"), err
}
