package terraform

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMakefileVariables(t *testing.T) {
	for makefile, want := range map[string]string{
		"export TERRAFORM_VERSION ?= 1.5.7\nTERRAFORM_VERSION_OK := 1":          "TERRAFORM_VERSION=1.5.7",
		"export TERRAFORM_VERSION := 1.5.5 # The last free one.\r\n":            "TERRAFORM_VERSION=1.5.5",
		"TERRAFORM_VERSION=1.0.0\nTERRAFORM_VERSION ?= 2.0.0":                   "TERRAFORM_VERSION=1.0.0",
		"TERRAFORM_PROVIDER_SOURCE = $(ORG)/${NAME}\nORG = a\nNAME = $(ORG)b":   "TERRAFORM_PROVIDER_SOURCE=a/ab",
		"TERRAFORM_VERSION = $(TERRAFORM_VERSION)":                              "TERRAFORM_VERSION=$(TERRAFORM_VERSION)",
		"# TERRAFORM_VERSION = 1.0.0\nrun:\n\tTERRAFORM_VERSION=2.0.0 go run .": "",
	} {
		dir := t.TempDir()
		write(t, dir+"/Makefile", makefile)
		if got, err := MakefileVariables(dir); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, %v, not %q", makefile, got, err, want)
		}
	}
}

func TestIsRunByFindsTheConnectorAnywhere(t *testing.T) {
	for content, want := range map[string]bool{
		"": false, "upjet/v2/pkg/controller.(*TerraformPluginSDKConnector).Connect": false,
		connector[1]: true, strings.Repeat("x", 1<<20-9) + connector[0]: true,
	} {
		if got, err := IsRunBy(write(t, t.TempDir()+"/provider", content)); got != want || err != nil {
			t.Errorf("a file of %d bytes gives %v, %v", len(content), got, err)
		}
	}
}

// fakeTerraform has a version, and its init fails as it does with no network.
func fakeTerraform(version string) string {
	return "#!/bin/sh\n[ $1 = version ] || { echo no registry >&2; exit 1; }\n" +
		`echo '{"terraform_version": "` + version + `"}'`
}

func TestPrepare(t *testing.T) {
	pluginFile := plugin{"registry.terraform.io/acme/thing", "2.0.0"}.folder() + "/terraform-provider-thing_v2.0.0"
	inCheckout := "checkout/.work/terraform/.terraform/providers/" + pluginFile
	for name, c := range map[string]struct {
		files, variables map[string]string
		// want are parts of Terraform's real path, its configuration, what is said, or the error.
		want []string
	}{
		"what make generate has left": {
			files: map[string]string{
				"checkout/.cache/tools/any/terraform-1.5.7": fakeTerraform("1.5.7"), inCheckout: "",
				"bin/terraform": fakeTerraform("1.5.7"),
			},
			want: []string{"any/terraform-1.5.7", "checkout/.work"},
		},
		"the user's own": {
			files: map[string]string{"bin/terraform": fakeTerraform("1.9.0"), "home/.terraform.d/plugins/" + pluginFile: ""},
			want:  []string{"bin/terraform", "home/.terraform.d", "It gets 1.9.0"},
		},
		"an image's own": {
			files:     map[string]string{"image/usr/local/bin/terraform": "", "bin/terraform": fakeTerraform("1.5.7")},
			variables: map[string]string{ConfigVariable: "/rc"}, want: []string{"image/usr/local/bin/terraform"},
		},
		"no Terraform": {want: []string{"runs Terraform 1.5.7", "micromamba is not on PATH"}},
		"no plugin": {
			files: map[string]string{"bin/terraform": fakeTerraform("1.5.7")},
			want:  []string{"~/.terraform.d/plugins/registry.terraform.io/acme/thing/2.0.0/", "no registry"},
		},
		"no version": {
			variables: map[string]string{VersionVariable: ""}, want: []string{"--provider-env TERRAFORM_VERSION="},
		},
		"a source that make computes": {
			files:     map[string]string{"bin/terraform": fakeTerraform("1.5.7")},
			variables: map[string]string{SourceVariable: "$(shell cat x)"}, want: []string{`"$(shell cat x)"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("REPRO_CACHE", dir+"/cache")
			t.Setenv("HOME", dir+"/home")
			t.Setenv("PATH", dir+"/bin")
			for file, content := range c.files {
				write(t, filepath.Join(dir, file), content)
			}
			var got []string
			r := Request{
				Variables: map[string]string{
					VersionVariable: "1.5.7", SourceVariable: "Acme/thing", PluginVersionVariable: "2.0.0",
				},
				Checkout: dir + "/checkout", Image: dir + "/image", Progress: func(s string) { got = append(got, s) },
			}
			for name, value := range c.variables {
				r.Variables[name] = value
			}
			env, err := Prepare(t.Context(), r)
			if err != nil {
				got = append(got, err.Error())
			}
			for _, variable := range env {
				name, value, _ := strings.Cut(variable, "=")
				if name == "PATH" {
					program, _ := filepath.EvalSymlinks(filepath.SplitList(value)[0] + "/terraform")
					got = append(got, program)
				} else {
					config, _ := os.ReadFile(value)
					got = append(got, string(config))
				}
			}
			for _, want := range c.want {
				if !slices.ContainsFunc(got, func(s string) bool { return strings.Contains(s, want) }) {
					t.Errorf("%q is not in %q", want, got)
				}
			}
		})
	}
}

func TestTheUsersOwnVariableIsNotReplacedToSaveTime(t *testing.T) {
	got := Request{Variables: map[string]string{"GOGC": "50"}}.savings()
	if !slices.Equal(got, []string{"TF_DISABLE_PLUGIN_TLS=1"}) {
		t.Errorf("got %q", got)
	}
}
