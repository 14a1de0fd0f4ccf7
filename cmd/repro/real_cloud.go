package main

import (
	"bufio"
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
)

// confirmRealCloud says what a command with --real-cloud will make. On a terminal it then asks.
func confirmRealCloud(ctx context.Context, setup *runner.Setup, plan string) error {
	if !setup.RealCloud {
		return nil
	}
	out.Say(plan + ". With --real-cloud that can be in a real account, and can cost money.")
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return nil
	}
	out.Say("Go on? [y/N]")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // The end of the input is a no.
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return errInterrupted
	case answer := <-answers:
		if answer != "y" && answer != "yes" {
			return errors.New("the answer was not yes, so nothing was made")
		}
		return nil
	}
}

// kindsOf names the kinds of some objects, for that question.
func kindsOf(objects []*kube.Object) string {
	kinds := map[string]bool{}
	for _, o := range objects {
		kinds[o.GetKind()] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(kinds)), ", ")
}

// refusedCalls returns a sentence for each address that the provider has been refused.
func refusedCalls(c *cluster.Cluster) []string {
	sentences := map[string]bool{}
	for _, refusal := range c.Plane.Network.Refusals() {
		sentences[refusal.String()] = true
	}
	return slices.Sorted(maps.Keys(sentences))
}
