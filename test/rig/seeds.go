package rig

import (
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A Seeded is a provider whose cloud holds things already, and manifests that name those.
type Seeded struct {
	// Provider is a real one's name, and Flags are any more that each command needs.
	Provider, Manifests string
	Flags               []string
	// Seeds returns the present state of those things.
	Seeds func() string
}

// Play plays a check and a survey, each with an upgrade, and fails if a seed has changed.
func (s Seeded) Play(t *testing.T) (check, survey Outcome) {
	t.Helper()
	before := s.Seeds()
	binary, crds := Real(t, s.Provider)
	args := slices.Concat([]string{Write(t, "manifests.yaml", s.Manifests), "--json"}, RealFlags(t, s.Provider), s.Flags,
		[]string{"--upgrade-from", binary, "--upgrade-from-crds", crds})
	var both sync.WaitGroup
	both.Go(func() { check = Repro(t, append([]string{"check", "--only=lifecycle", "--only=upgrade"}, args...)...) })
	both.Go(func() { survey = Repro(t, append([]string{"survey"}, args...)...) })
	both.Wait()
	if diff := cmp.Diff(before, s.Seeds()); diff != "" || before == "" {
		t.Fatalf("the seeds were %s, and have changed:\n%s\n%s\n%s", before, diff, check.Stderr, survey.Stderr)
	}
	return check, survey
}
