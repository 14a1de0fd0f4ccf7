package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/version"
)

type flags struct {
	debug, leaderElection, managementPolicies, changeLogs, secretCache, stock bool

	sync, poll, pollStateMetric   time.Duration
	creationGracePeriod           *time.Duration
	maxReconcileRate, webhookPort int

	metricsAddress, changeLogsSocket, certsDir, backendNamespace string
}

// parseFlags takes the flags of upjet-provider-template, and three of our own.
func parseFlags(args []string) (flags, error) {
	// Outside a pod, nothing listens beyond loopback unless asked to.
	metricsAddress := "127.0.0.1:8080"
	if os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		metricsAddress = ":8080"
	}

	var f flags
	var rateSet, graceSet bool
	app := kingpin.New("provider", "A Crossplane provider that shows Crossplane's bugs on demand.").DefaultEnvars()
	app.Flag("version", "Print the version, and those of crossplane-runtime and upjet.").
		NoEnvar().PreAction(func(*kingpin.ParseContext) error {
		fmt.Println(version.Full("provider"))
		os.Exit(0)
		return nil
	}).Bool()
	app.Flag("stock-wiring", "Turn off all that this provider adds to a generated one, and take upstream's defaults.").
		BoolVar(&f.stock)
	app.Flag("debug", "Log at debug level.").Short('d').BoolVar(&f.debug)
	app.Flag("sync", "How often the cache is resynced.").Short('s').Default("1h").DurationVar(&f.sync)
	app.Flag("poll", "How often each resource is checked for drift.").Default("10m").DurationVar(&f.poll)
	app.Flag("poll-state-metric", "How often the state metrics are recorded.").
		Default("5s").DurationVar(&f.pollStateMetric)
	app.Flag("leader-election", "Reconcile only while holding the lease.").
		Short('l').Envar("LEADER_ELECTION").BoolVar(&f.leaderElection)
	app.Flag("max-reconcile-rate", "Reconciles a second, and workers for each kind. A hung call holds a worker.").
		Default("1000").IsSetByUser(&rateSet).IntVar(&f.maxReconcileRate)
	f.creationGracePeriod = app.Flag("creation-grace-period",
		"How long a new external resource may be missing before it counts as gone.").
		Default("1s").IsSetByUser(&graceSet).Duration()
	app.Flag("backend-namespace", "The namespace that holds the external resources.").
		Default(cmp.Or(os.Getenv("POD_NAMESPACE"), "crossplane-system")).StringVar(&f.backendNamespace)
	app.Flag("metrics-bind-address", "Where to serve metrics; 0 for nowhere.").
		Default(metricsAddress).Envar("METRICS_BIND_ADDRESS").StringVar(&f.metricsAddress)
	app.Flag("webhook-port", "The port for conversion webhooks, of which no kind needs one.").
		Default("9443").Envar("WEBHOOK_PORT").IntVar(&f.webhookPort)
	app.Flag("certs-dir", "The folder of the webhook server's certificate.").
		Default(cmp.Or(os.Getenv("TLS_SERVER_CERTS_DIR"), os.Getenv("WEBHOOK_TLS_CERT_DIR"))).
		Envar("CERTS_DIR").StringVar(&f.certsDir)
	app.Flag("enable-management-policies", "Obey spec.managementPolicies.").
		Default("true").Envar("ENABLE_MANAGEMENT_POLICIES").BoolVar(&f.managementPolicies)
	app.Flag("enable-changelogs", "Send a record of each change to the change log sidecar.").
		Envar("ENABLE_CHANGE_LOGS").BoolVar(&f.changeLogs)
	app.Flag("changelogs-socket-path", "The socket of the change log sidecar.").
		Default("/var/run/changelogs/changelogs.sock").Envar("CHANGELOGS_SOCKET_PATH").StringVar(&f.changeLogsSocket)

	app.Flag("enable-secret-cache", "With --stock-wiring, cache every Secret in the cluster. Without it, none is cached.").
		Default("true").Envar("ENABLE_SECRET_CACHE").BoolVar(&f.secretCache)
	for _, name := range []string{"terraform-version", "terraform-provider-source", "terraform-provider-version"} {
		app.Flag(name, "No effect: there is no terraform binary.").String()
	}

	if _, err := app.Parse(args); err != nil {
		return f, err
	}
	if f.stock && !rateSet && os.Getenv("PROVIDER_MAX_RECONCILE_RATE") == "" {
		f.maxReconcileRate = 10
	}
	if f.stock && !graceSet && os.Getenv("PROVIDER_CREATION_GRACE_PERIOD") == "" {
		f.creationGracePeriod = nil
	}
	f.secretCache = f.secretCache && f.stock
	if f.maxReconcileRate < 1 {
		return f, errors.New("--max-reconcile-rate must be 1 or more")
	}
	if f.poll <= 0 || f.sync <= 0 || f.pollStateMetric <= 0 {
		return f, errors.New("--poll, --sync and --poll-state-metric must each be longer than 0s")
	}
	return f, nil
}
