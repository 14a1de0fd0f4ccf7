package plane

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	changelogs "github.com/crossplane/crossplane-runtime/v2/apis/changelogs/proto/v1alpha1"
	"google.golang.org/grpc"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
)

const changeLogSocket = "changes.sock"

// A ChangeLog takes the place of the sidecar to which a provider reports each create,
// update and delete.
type ChangeLog struct {
	changelogs.UnimplementedChangeLogServiceServer

	mu      sync.Mutex
	changes []Change
}

// A Change is an operation that returned no error. For an async one, that means only "started".
type Change struct {
	At        time.Time
	Resource  kube.Key
	Operation string
}

func (p *Plane) serveChangeLog(ctx context.Context, socket string) (*ChangeLog, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err != nil {
		return nil, err
	}
	log, server := &ChangeLog{}, grpc.NewServer()
	changelogs.RegisterChangeLogServiceServer(server, log)
	go func() { _ = server.Serve(listener) }() // It returns only on Stop.
	p.onStop(server.Stop)
	return log, nil
}

// SendChangeLog is what the provider calls.
func (l *ChangeLog) SendChangeLog(
	_ context.Context, request *changelogs.SendChangeLogRequest,
) (*changelogs.SendChangeLogResponse, error) {
	if entry := request.GetEntry(); entry.GetErrorMessage() == "" {
		l.mu.Lock()
		defer l.mu.Unlock()
		namespace := (&kube.Object{Object: entry.GetSnapshot().AsMap()}).GetNamespace()
		resource := kube.Named(schema.FromAPIVersionAndKind(entry.GetApiVersion(), entry.GetKind()),
			namespace, entry.GetName())
		operation := strings.ToLower(strings.TrimPrefix(entry.GetOperation().String(), "OPERATION_TYPE_"))
		l.changes = append(l.changes, Change{time.Now(), kube.KeyOf(resource), operation})
	}
	return &changelogs.SendChangeLogResponse{}, nil
}

// All returns the changes so far.
func (l *ChangeLog) All() []Change {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.changes)
}
