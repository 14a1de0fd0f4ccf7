package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/function"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/permit"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/play"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

func upCommand(cmd *kingpin.CmdClause) command {
	setup := coreFlags(cmd, setupFlags(cmd))
	var allowed permit.Allowed
	hostCredentialsFlag(cmd, setup, &allowed)
	var secrets secretsFlags
	secrets.register(cmd)
	args := cmd.Arg("scenario",
		"A scenario or a file, to hold at its symptom. Flags for the provider can follow, after --.").
		HintAction(scenarioNames).Strings()
	return func(ctx context.Context) (_ int, err error) {
		if err := secrets.load(setup); err != nil {
			return 0, err
		}
		var held scenario.Scenario
		if len(*args) > 0 && !strings.HasPrefix((*args)[0], "-") {
			if held, err = secrets.findScenario((*args)[0]); err != nil {
				return 0, err
			}
			*args = (*args)[1:]
		}
		if len(*args) > 0 && !strings.HasPrefix((*args)[0], "-") {
			return 0, fmt.Errorf("up holds one scenario, so %q is one too many", (*args)[0])
		}
		setup.ProviderArgs = append(setup.ProviderArgs, *args...)
		if err := errors.Join(setup.Check(ctx), out.Open(true)); err != nil {
			return 0, err
		}
		if err := setup.Build(ctx); err != nil {
			return 0, err
		}
		if refused := setup.Refuse(held, allowed); refused != nil {
			return 0, fmt.Errorf("cannot play %s: %s", held.Name(), refused.Reason)
		}
		makes := "This starts the provider, which makes whatever you apply"
		if held.Source != "" {
			makes = "This makes the resources of " + held.Name() + ", and whatever you apply"
		}
		if err := confirmRealCloud(ctx, setup, makes); err != nil {
			return 0, err
		}
		c, err := setup.Start(ctx, runner.Needs{ProviderArgs: held.Needs.ProviderArgs, Proxy: held.Intercepts()})
		if err != nil {
			return 0, err
		}
		ctx, cancel := c.Plane.Watch(ctx)
		defer cancel()
		status := 0
		if held.Source == "" {
			invite(ctx, c.Plane, nil)
		} else {
			status = hold(ctx, c, held, allowed)
		}
		setup.Stop(ctx, c, status == runner.NoAnswer && ctx.Err() == nil)
		if err := context.Cause(ctx); errors.Is(err, plane.ErrDied) {
			return 0, err
		}
		return status, nil
	}
}

// hold plays a scenario up to its symptom. The run has the scenario's own name, as its example has.
func hold(ctx context.Context, c *cluster.Cluster, s scenario.Scenario, allowed permit.Allowed) int {
	reached := false
	options := play.Options{
		Referee: judge.Referee{},
		Values:  scenario.Values{Run: s.Name(), Function: function.Name}, Allowed: allowed, OnEvent: out.Event,
	}
	options.Hold = func(remedy []string) {
		reached = true
		invite(ctx, c.Plane, append([]string{"", s.Name() + " is held at its symptom. To cure it:"}, remedy...))
	}
	result := play.Play(ctx, c, s, options).Result
	if reached {
		out.Left(result.Left)
		return 0
	}
	out.Result(result, false)
	return runner.Status([]history.Result{result}, history.Reproduced)
}

// invite says how to reach the control plane, and waits.
func invite(ctx context.Context, p *plane.Plane, more []string) {
	metrics := "none, since it has no flag --metrics-bind-address"
	if p.Provider.Metrics != "" {
		metrics = "http://" + p.Provider.Metrics + "/metrics"
	}
	out.Commands(fmt.Sprintf("%s\nThe provider's log: %s\nIts metrics: %s\nThe audit log: %s\nCtrl-C removes everything.",
		strings.Join(append(more, ""), "\n"), p.Log("provider"), metrics, p.Log("audit")))
	_, _ = fmt.Fprintln(stdout, "export KUBECONFIG="+text.Shell(p.Kubeconfig))
	<-ctx.Done()
}
