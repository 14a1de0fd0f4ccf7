package terraform

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/provider-repro/provider-repro/internal/cache"
	"github.com/provider-repro/provider-repro/internal/process"
)

// A plugin is one version of a Terraform provider. Its source is HOST/NAMESPACE/NAME.
type plugin struct{ source, version string }

var sourceFormat = regexp.MustCompile(`^(\w[\w.-]*/)?\w[\w-]*/\w[\w-]*$`)

func (r Request) plugin() (plugin, error) {
	source, err := r.value(SourceVariable, sourceFormat, "hashicorp/null")
	if err != nil {
		return plugin{}, err
	}
	if strings.Count(source, "/") == 1 {
		source = "registry.terraform.io/" + source
	}
	version, err := r.version(PluginVersionVariable)
	return plugin{source: strings.ToLower(source), version: version}, err
}

// folder is where a mirror has it.
func (p plugin) folder() string {
	return filepath.Join(p.source, p.version, runtime.GOOS+"_"+runtime.GOARCH)
}

// binaryIn returns its program in a mirror, or "".
func (p plugin) binaryIn(mirror string) string {
	dir := filepath.Join(mirror, p.folder())
	entries, _ := os.ReadDir(dir) // A mirror that cannot be read does not have it.
	for _, e := range entries {
		if file := filepath.Join(dir, e.Name()); strings.HasPrefix(e.Name(), "terraform-provider-") && isProgram(file) {
			return file
		}
	}
	return ""
}

// mirror returns a folder that has the plugin. It tries the one that the checkout's `make generate` has
// left, Terraform's own folders, our cache, conda-forge, and at last the plugin's registry.
func (r Request) mirror(ctx context.Context, p plugin, program string) (string, error) {
	kept, err := cache.Dir(filepath.Join("terraform", "plugins"))
	if err != nil {
		return "", err
	}
	var mirrors []string
	if r.Checkout != "" {
		mirrors = append(mirrors, filepath.Join(r.Checkout, ".work", "terraform", ".terraform", "providers"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		mirrors = append(mirrors, filepath.Join(home, ".terraform.d", "plugins"))
	}
	if pluginCache := os.Getenv("TF_PLUGIN_CACHE_DIR"); pluginCache != "" {
		mirrors = append(mirrors, pluginCache)
	}
	for _, mirror := range append(mirrors, kept) {
		if p.binaryIn(mirror) != "" {
			return filepath.Abs(mirror)
		}
	}

	target := filepath.Join(kept, p.folder())
	spec := "terraform-provider-" + path.Base(p.source) + "=" + p.version
	condaErr := r.fromConda(ctx, spec, filepath.Join("plugins", p.folder()), target)
	if condaErr == nil || ctx.Err() != nil {
		return kept, condaErr
	}
	r.Progress("Downloading " + p.source + " " + p.version + " with terraform init")
	err = fetch(ctx, filepath.Join(".terraform", "providers", p.folder()), target,
		func(ctx context.Context, dir string) error { return p.initIn(ctx, dir, program) })
	if err != nil {
		return "", fmt.Errorf("the provider needs Terraform's plugin %s %s: put its program in ~/.terraform.d/plugins/%s.\n"+
			"conda-forge did not give it: %w\nNor did its registry: %w", p.source, p.version, p.folder(), condaErr, err)
	}
	return kept, nil
}

func (p plugin) initIn(ctx context.Context, dir, program string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	module := fmt.Sprintf(`{"terraform": {"required_providers": {"plugin": {"source": %q, "version": %q}}}}`,
		p.source, p.version)
	if err := os.WriteFile(filepath.Join(dir, "main.tf.json"), []byte(module), 0o600); err != nil {
		return err
	}
	_, err := process.Output(ctx, dir, quiet, program, "init", "-input=false", "-no-color")
	return err
}

// writeConfig returns the path of a configuration with which Terraform takes plugins from a mirror alone.
func writeConfig(mirror string) (string, error) {
	dir, err := folderFor(mirror)
	if err != nil {
		return "", err
	}
	config := filepath.Join(dir, "terraformrc")
	return config, cache.WriteFile(config,
		fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", mirror))
}
