// Command provider is the Crossplane provider.
package main

import (
	"errors"
	"fmt"
	"io"
	stdlog "log"
	"os"
	"runtime/debug"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	tjcontroller "github.com/crossplane/upjet/v2/pkg/controller"
	"go.uber.org/zap/zapcore"
	authv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	clusterapis "github.com/provider-repro/provider-repro/apis/cluster"
	namespacedapis "github.com/provider-repro/provider-repro/apis/namespaced"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/provider/conditions"
	"github.com/provider-repro/provider-repro/internal/provider/wiring"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/internal/version"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "provider:", err)
		os.Exit(1)
	}
}

func run() error {
	f, err := parseFlags(os.Args[1:])
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" && !f.stock {
		// The workers' stacks count as live memory, which the default would double.
		debug.SetGCPercent(50)
	}
	level := zapcore.InfoLevel
	if f.debug {
		level = zapcore.DebugLevel
	}
	zl := zap.New(zap.Level(level), zap.StacktraceLevel(zapcore.PanicLevel), zap.WriteTo(text.JSONWriter(os.Stderr)))
	ctrl.SetLogger(zl)
	klog.SetLogger(zl)
	stdlog.SetOutput(io.Discard) // The Terraform SDK writes its debug lines there.
	log := logging.NewLogrLogger(zl.WithName("provider-repro"))
	log.Info("Starting", "version", version.String())

	cfg, err := ctrl.GetConfig()
	if err != nil {
		return fmt.Errorf("cannot load a kubeconfig (KUBECONFIG is %q): %w", os.Getenv("KUBECONFIG"), err)
	}
	if !f.stock {
		cfg = ratelimiter.LimitRESTConfig(cfg, f.maxReconcileRate)
	}
	cfg.UserAgent = names.ProviderAgent

	operations := tjcontroller.NewOperationStore(log)
	mgr, err := newManager(cfg, f, operations)
	if err != nil {
		return fmt.Errorf("cannot create the controller manager: %w", err)
	}
	ctx := ctrl.SetupSignalHandler()
	if err := setup(ctx, mgr, f, log, operations); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func newManager(cfg *rest.Config, f flags, operations *tjcontroller.OperationTrackerStore) (ctrl.Manager, error) {
	s := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(s), authv1.AddToScheme(s), extv1.AddToScheme(s),
		clusterapis.AddToScheme(s), namespacedapis.AddToScheme(s)); err != nil {
		return nil, err
	}
	// The cache of CRDs starts only under safe-start, and needs no schemas. The
	// runtime has a helper for this only since v2.4.
	transform := func(obj any) (any, error) {
		if crd, ok := obj.(*extv1.CustomResourceDefinition); ok {
			for i := range crd.Spec.Versions {
				crd.Spec.Versions[i].Schema = nil
			}
		}
		if f.stock {
			return obj, nil
		}
		return cache.TransformStripManagedFields()(obj)
	}
	var uncached []client.Object
	if !f.secretCache {
		uncached = []client.Object{&corev1.Secret{}} // To cache one is to cache each in the cluster.
	}
	return ctrl.NewManager(cfg, ctrl.Options{
		Scheme: s,
		Cache:  cache.Options{SyncPeriod: &f.sync, DefaultTransform: transform},
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: uncached}},
		NewClient: func(cfg *rest.Config, o client.Options) (client.Client, error) {
			kube, err := client.New(cfg, o)
			if !f.stock {
				kube = wiring.AwaitCache(kube)
			}
			// This comes last, so that it also notices a retry that has ended during the wait for the cache.
			return conditions.Wrap(kube, operations), err
		},
		Metrics:                       metricsserver.Options{BindAddress: f.metricsAddress},
		WebhookServer:                 webhook.NewServer(webhook.Options{CertDir: f.certsDir, Port: f.webhookPort}),
		LeaderElection:                f.leaderElection,
		LeaderElectionID:              "crossplane-leader-election-provider-repro",
		LeaderElectionNamespace:       f.backendNamespace,
		LeaderElectionReleaseOnCancel: true,
		LeaseDuration:                 new(60 * time.Second),
		RenewDeadline:                 new(50 * time.Second),
		GracefulShutdownTimeout:       new(3 * time.Second),
	})
}
