package check

import (
	"errors"
	"path/filepath"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
)

// keep writes the files of a finding, and gives it their paths and the runs that a report draws.
func (s *Session) keep(f *conclusion.Finding) error {
	origin := f.TakeOrigin()
	if origin.Attempt == nil {
		return nil
	}
	file, err := origin.Plan.ReplayFile(*origin.Replay, s.ProviderArgs)
	if err != nil {
		return err
	}
	path := filepath.Join(s.Replays, f.Name)
	f.Replay = path + ".yaml"
	f.History = path + ".history.json"
	f.Log = path + ".log"

	provider := s.Cluster.Plane.Provider
	shown, wasPlayed := s.records[origin.Attempt]
	if !wasPlayed {
		shown.logTo = provider.LogSize()
	}
	f.Faulty = shown.result
	f.Faulty.File = file.Source
	for _, a := range s.attempts {
		if a.IsCleanRunOf(origin.Plan) {
			f.Clean = s.records[a].result
			break
		}
	}
	log, logErr := provider.LogBetween(shown.logFrom, shown.logTo)
	return errors.Join(logErr, s.Keep(*f, origin.Attempt.History, log))
}
