package main

import (
	"errors"
	"fmt"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// secretsFlags name the manifests from which a finding's file gets its Secrets' values back.
type secretsFlags struct {
	paths []string
	data  string
	// unreadable has the errors of the files among them that could not be read.
	unreadable error
}

func (f *secretsFlags) register(cmd *kingpin.CmdClause) {
	cmd.Flag("secrets", "A file or a folder that was checked, from which a finding's file takes its Secrets' values. "+
		"Repeat it.").PlaceHolder("PATH").PreAction(notEmpty("secrets")).StringsVar(&f.paths)
	cmd.Flag("data-source", "A YAML file with the values of ${data.NAME} in the manifests of --secrets.").
		PlaceHolder("FILE").PreAction(notEmpty("data-source")).StringVar(&f.data)
}

// args returns the flags as a command has them.
func (f secretsFlags) args() (args []string) {
	for _, path := range f.paths {
		args = append(args, "--secrets="+path)
	}
	if f.data != "" {
		args = append(args, "--data-source="+f.data)
	}
	return args
}

// load reads the manifests, and puts their values back in the flags of a printed replay command.
func (f *secretsFlags) load(setup *runner.Setup) error {
	if len(f.paths) > 0 {
		if err := f.readManifests(); err != nil {
			return err
		}
	} else if f.data != "" {
		return errors.New("--data-source needs --secrets")
	}
	texts := []*string{&setup.Inventory}
	for _, list := range [][]string{setup.ProviderArgs, setup.CloudHeaders} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for _, text := range texts {
		filled, err := out.Secrets.Fill(*text)
		if err != nil {
			return errors.Join(err, f.unreadable)
		}
		*text = filled
	}
	return nil
}

func (f *secretsFlags) readManifests() error {
	data, err := examples.ReadData(f.data)
	if err != nil {
		return err
	}
	folder, err := examples.Load(f.paths, nil, data)
	if err != nil {
		return fmt.Errorf("cannot read --secrets: %w", err)
	}
	out.Secrets.LearnManifests(folder.Objects())
	for _, file := range folder.Broken {
		if file.Manifests {
			f.unreadable = errors.Join(f.unreadable, fmt.Errorf("%s: %w", file.File, file.Err))
		}
	}
	return nil
}

// findScenario returns a scenario by its name or its file. It puts back the values that a file refers to.
func (f *secretsFlags) findScenario(name string) (scenario.Scenario, error) {
	if scenario.HasBuiltIn(name) {
		return findAndLearn(name)
	}
	source, err := scenario.ReadText(name)
	if err != nil {
		return findAndLearn(name) // It has the better error.
	}
	if secret.HasReferences(source) {
		if source, err = out.Secrets.FillFile(source); err != nil {
			return scenario.Scenario{}, errors.Join(fmt.Errorf("%s: %w", name, err), f.unreadable)
		}
	}
	s, err := scenario.Parse(source)
	if err != nil {
		return s, fmt.Errorf("%s: %w", name, err)
	}
	out.Secrets.LearnFile(s)
	return s, nil
}

// findAndLearn reads a scenario, and learns the values of its Secrets before anything can quote one.
func findAndLearn(name string) (scenario.Scenario, error) {
	s, err := scenario.Find(name)
	if err == nil {
		out.Secrets.LearnFile(s)
	}
	return s, err
}
