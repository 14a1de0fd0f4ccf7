// Package function is a small composition function. It composes the resources that its
// input lists, and reports each one's readiness. The input is the part of
// function-patch-and-transform's that needs no patches, so one Composition serves both.
package function

import (
	"context"
	"fmt"
	"maps"
	"net"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kingpin/v2"
	"github.com/crossplane/crossplane-runtime/v2/pkg/certificates"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Name is what a Composition calls it.
const Name = "function-repro"

// Flags registers those of function-template-go that say where to listen, and returns the server.
func Flags(cmd *kingpin.CmdClause) (serve func() error) {
	address := cmd.Flag("address", "Where to listen.").Default("127.0.0.1:9443").String()
	certs := cmd.Flag("tls-certs-dir", "The folder with tls.crt, tls.key and ca.crt.").
		Envar("TLS_SERVER_CERTS_DIR").Required().String()
	return func() error {
		// The SDK's own Serve does not resolve beside crossplane-runtime v2.5, so only its protocol is used.
		config, err := certificates.LoadMTLSConfig(filepath.Join(*certs, "ca.crt"),
			filepath.Join(*certs, "tls.crt"), filepath.Join(*certs, "tls.key"), true)
		if err != nil {
			return err
		}
		listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *address)
		if err != nil {
			return err
		}
		server := grpc.NewServer(grpc.Creds(credentials.NewTLS(config)))
		fnv1.RegisterFunctionRunnerServiceServer(server, function{})
		return server.Serve(listener)
	}
}

type function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (function) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	desired := &fnv1.State{Composite: req.GetDesired().GetComposite(), Resources: map[string]*fnv1.Resource{}}
	maps.Copy(desired.Resources, req.GetDesired().GetResources())
	rsp := &fnv1.RunFunctionResponse{
		Meta: &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag()}, Desired: desired, Context: req.GetContext(),
	}
	fatal := func(format string, args ...any) (*fnv1.RunFunctionResponse, error) {
		rsp.Results = []*fnv1.Result{{Severity: fnv1.Severity_SEVERITY_FATAL, Message: fmt.Sprintf(format, args...)}}
		return rsp, nil
	}
	listed := req.GetInput().GetFields()["resources"].GetListValue().GetValues()
	if len(listed) == 0 {
		return fatal("the input of %s needs a list, resources", Name)
	}
	for i, item := range listed {
		fields := item.GetStructValue().GetFields()
		name, base := fields["name"].GetStringValue(), fields["base"].GetStructValue()
		if name == "" || base == nil || len(fields) > 2 {
			return fatal(
				"resources[%d] must have a name and a base, and nothing else: for patches, run a real function with --function", i)
		}
		desired.Resources[name] = &fnv1.Resource{
			Resource: base, Ready: readiness(req.GetObserved().GetResources()[name].GetResource()),
		}
	}
	return rsp, nil
}

// readiness follows the Ready condition. Kubernetes' plain kinds have none, and are ready once they exist.
func readiness(observed *structpb.Struct) fnv1.Ready {
	o := &kube.Object{Object: observed.AsMap()}
	if kube.ConditionOf(o, "Ready").Status == "True" ||
		slices.Contains([]string{"Secret", "ConfigMap", "Service", "ServiceAccount"}, o.GetKind()) {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}
