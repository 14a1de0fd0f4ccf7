package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// objectsShown is how many objects of a write are named before the question.
const objectsShown = 10

func printLine(line string) { fmt.Println(text.Line(line)) }

func (f *explainFlags) runFix(ctx context.Context) (int, error) {
	cfg, err := f.connect()
	if err != nil {
		return 0, err
	}
	if f.fixID != "" {
		return f.fixByID(ctx, cfg, f.fixID)
	}
	// The user has set each variable for one value, so it must mean that value in each later reading too.
	f.options.Variables = remedy.Variables{}
	first, err := f.readLive(ctx, cfg)
	if err != nil {
		return 0, err
	}
	fmt.Print(first.Text())
	answer := first
	// One remedy changes what the others need, so the cluster is read again after each.
	asked, status, replies := map[string]bool{}, 0, bufio.NewReader(os.Stdin)
	for {
		i := slices.IndexFunc(answer.Offers(), func(o remedy.Offer) bool { return o.Default && !asked[o.ID()] })
		if i < 0 && len(asked) == 0 {
			printLine("Nothing is changed: no finding has a remedy that repro can carry out by default.")
			return answer.Status(), nil
		}
		if i < 0 {
			if left := answer.Uncured(first); left > 0 && !f.dryRun {
				printLine("repro has no default remedy for " + text.Count(left, "finding") + " above, so that is left to you.")
				status = 1
			}
			return status, nil
		}
		offer := answer.Offers()[i]
		asked[offer.ID()] = true
		printLine("")
		if f.dryRun {
			showWrites(offer, math.MaxInt)
			continue
		}
		showWrites(offer, objectsShown)
		agreed, err := confirm(ctx, replies)
		if err != nil {
			return 0, err
		}
		if !agreed {
			printLine("This remedy is left out.")
			status = 1
			continue
		}
		// That reads the cluster again too, since it may have changed while the question stood.
		if status, err := f.fixByID(ctx, cfg, offer.ID()); status != 0 || err != nil {
			return status, err
		}
		answer, err = f.readLive(ctx, cfg)
		if _, gone := errors.AsType[graph.AbsentError](err); gone {
			return status, nil
		}
		if err != nil {
			return 0, err
		}
	}
}

// confirm takes the end of the input as a no.
func confirm(ctx context.Context, replies *bufio.Reader) (bool, error) {
	fmt.Print("Carry them out? [y/N] ")
	reply, err := interruptible(ctx, func() (string, error) { return replies.ReadString('\n') })
	if errors.Is(err, errInterrupted) {
		return false, err
	}
	reply = strings.ToLower(strings.TrimSpace(reply))
	return reply == "y" || reply == "yes", nil
}

func (f *explainFlags) readLive(ctx context.Context, cfg *rest.Config) (explain.Report, error) {
	return interruptible(ctx, func() (explain.Report, error) {
		answer, _, err := explain.Explain(ctx, cfg, f.options)
		return answer, err
	})
}

func (f *explainFlags) fixByID(ctx context.Context, cfg *rest.Config, id string) (int, error) {
	answer, err := f.readLive(ctx, cfg)
	if _, gone := errors.AsType[graph.AbsentError](err); gone {
		printLine("Nothing is changed: what was explained has gone, or this is another cluster.")
		return 1, nil
	}
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(answer.Offers(), func(o remedy.Offer) bool { return o.Claim(id) })
	if i < 0 {
		printLine("Nothing is changed: the cluster does not give the ID " + id + ". It has changed, it shows more than " +
			"was explained, or it is another cluster. This is how it stands now.")
		fmt.Print("\n" + answer.Text())
		return 1, nil
	}
	offer := answer.Offers()[i]
	if f.dryRun {
		showWrites(offer, math.MaxInt)
		return 0, nil
	}
	if err := offer.Apply(ctx, cfg, fix.Options{Getenv: os.Getenv, Progress: printLine}); err != nil {
		out.Say("repro: " + kube.Advise(cfg.Host, err).Error())
		return 1, nil // The finding still stands.
	}
	printLine("Done.")
	return 0, nil
}

func showWrites(offer remedy.Offer, most int) {
	printLine("The remedy " + offer.ID() + ": " + offer.Text)
	printLine("Its writes are:")
	for _, line := range offer.Writes(most) {
		printLine("  " + line)
	}
}
