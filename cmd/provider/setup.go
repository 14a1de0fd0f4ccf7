package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	changelogs "github.com/crossplane/crossplane-runtime/v2/apis/changelogs/proto/v1alpha1"
	xpcontroller "github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/feature"
	"github.com/crossplane/crossplane-runtime/v2/pkg/gate"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/customresourcesgate"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/statemetrics"
	tjcontroller "github.com/crossplane/upjet/v2/pkg/controller"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/provider-repro/provider-repro/config"
	cluster "github.com/provider-repro/provider-repro/internal/controller/cluster"
	namespaced "github.com/provider-repro/provider-repro/internal/controller/namespaced"
	"github.com/provider-repro/provider-repro/internal/names"
	"github.com/provider-repro/provider-repro/internal/provider/backend"
	"github.com/provider-repro/provider-repro/internal/provider/connect"
	"github.com/provider-repro/provider-repro/internal/provider/fault"
	"github.com/provider-repro/provider-repro/internal/provider/wiring"
	"github.com/provider-repro/provider-repro/internal/version"
)

// setup adds the controllers of both APIs.
func setup(
	ctx context.Context, mgr ctrl.Manager, f flags, log logging.Logger, operations *tjcontroller.OperationTrackerStore,
) error {
	shared, err := runtimeOptions(f, log)
	if err != nil {
		return err
	}
	cfg := rest.CopyConfig(mgr.GetConfig())
	cfg.UserAgent = names.BackendAgent
	cloud, err := client.New(cfg, client.Options{Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return fmt.Errorf("cannot create the backend's client: %w", err)
	}
	faults := fault.NewInjector(log, metrics.Registry, os.Exit)
	c := wiring.Options{
		Options: tjcontroller.Options{
			Options:               shared,
			OperationTrackerStore: operations,
			SetupFn:               connect.Setup(backend.Store{Client: cloud, Namespace: f.backendNamespace}, faults),
		},
		Stock:               f.stock,
		CreationGracePeriod: f.creationGracePeriod,
		Faults:              faults,
	}
	if !f.stock {
		c.Handover = wiring.NewHandover(operations)
		c.SetupFn = c.Handover.Setup(c.SetupFn)
	}
	n := c
	if f.stock {
		n.GlobalRateLimiter = ratelimiter.NewGlobal(f.maxReconcileRate) // The template has one for each API.
	}
	if c.Provider, err = config.Cluster(); err != nil {
		return err
	}
	if n.Provider, err = config.Namespaced(); err != nil {
		return err
	}
	if f.certsDir != "" {
		if err := errors.Join(cluster.SetupWebhookWithManager(mgr), namespaced.SetupWebhookWithManager(mgr)); err != nil {
			return err
		}
	}

	safeStart, err := mayWatchCRDs(ctx, mgr.GetClient())
	if err != nil {
		return err
	}
	if !safeStart {
		log.Info("Starting every controller at once, since the provider may not watch CRDs")
		return errors.Join(cluster.Setup(mgr, c), namespaced.Setup(mgr, n))
	}
	return errors.Join(customresourcesgate.Setup(mgr, shared), cluster.SetupGated(mgr, c), namespaced.SetupGated(mgr, n))
}

func runtimeOptions(f flags, log logging.Logger) (xpcontroller.Options, error) {
	recorder, state := managed.NewMRMetricRecorder(), statemetrics.NewMRStateMetrics()
	metrics.Registry.MustRegister(recorder, state)
	o := xpcontroller.Options{
		Logger:                  log,
		GlobalRateLimiter:       ratelimiter.NewGlobal(f.maxReconcileRate),
		MaxConcurrentReconciles: f.maxReconcileRate,
		PollInterval:            f.poll,
		Features:                &feature.Flags{},
		Gate:                    new(gate.Gate[schema.GroupVersionKind]),
		MetricOptions: &xpcontroller.MetricOptions{
			PollStateMetricInterval: f.pollStateMetric, MRMetrics: recorder, MRStateMetrics: state,
		},
	}
	if f.managementPolicies {
		o.Features.Enable(feature.EnableBetaManagementPolicies)
	}
	if f.changeLogs {
		conn, err := grpc.NewClient("unix://"+f.changeLogsSocket, grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			return o, fmt.Errorf("cannot use the change log socket %s: %w", f.changeLogsSocket, err)
		}
		o.Features.Enable(feature.EnableAlphaChangeLogs)
		o.ChangeLogOptions = &xpcontroller.ChangeLogOptions{
			ChangeLogger: managed.NewGRPCChangeLogger(changelogs.NewChangeLogServiceClient(conn),
				managed.WithProviderVersion("provider-repro:"+version.String())),
		}
	}
	return o, nil
}
