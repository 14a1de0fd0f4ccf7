package bench

import (
	"fmt"
	"testing"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/runner"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The same writes go straight to the API server and through the proxy, by turns.
func BenchmarkProxy(b *testing.B) {
	const writes = 1000
	o := runner.Ours(rig.Provider())
	o.Proxied = true
	r := rig.With(b, "", plane.Options{Provider: o})
	recorded := make(chan proxy.Write, writes)
	defer r.Provider.Proxy.Attach(&proxy.Tap{
		Owns:   func(t proxy.Target) bool { return t.Name == "written" },
		Strike: func(proxy.Write) proxy.Fault { return nil },
		Saw:    func(w proxy.Write) { recorded <- w },
	})()
	token := r.Shell(b, "kubectl -n crossplane-system create token "+plane.ProviderAccount+" | tr -d '\\n'").Want(0).Stdout
	var clients []client.Client
	for _, host := range []string{r.Config.Host, "https://" + r.Provider.Proxy.Address} {
		cfg := rest.AnonymousClientConfig(r.Config)
		cfg.Host, cfg.BearerToken = host, token
		c, err := client.New(cfg, client.Options{})
		rig.Must(b, err)
		clients = append(clients, c)
	}
	object := kube.Named(kube.ConfigMap, "default", "written")
	rig.Must(b, r.Client.Create(b.Context(), object))
	var seconds [2][]float64
	for i := range 2 * writes {
		object.SetLabels(map[string]string{"write": fmt.Sprint(i)})
		seconds[i%2] = append(seconds[i%2], timed(func() { rig.Must(b, clients[i%2].Update(b.Context(), object)) }))
	}
	rig.Eventually(b, "each write to be recorded", func() bool { return len(recorded) == writes })
	report(b, "direct-ms", 1000*median(seconds[0]))
	atMost(b, "added-ms", 1000*(median(seconds[1])-median(seconds[0])), 2)
}
