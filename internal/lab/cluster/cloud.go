package cluster

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// AccountPlaceholder stands for a run's own account, in a header or in a manifest.
const AccountPlaceholder = "${Account}"

// NewAccount returns twelve digits.
func NewAccount() string { return fmt.Sprint(1e11 + rand.Int64N(9e11)) }

// A Cloud is a provider's HTTP API.
type Cloud struct {
	*proxy.Forwarder
	// Spelled is its address, as the manifests have it.
	Spelled string
	// Header is added to each call.
	Header http.Header

	latency atomic.Int64
	apart   atomic.Bool
}

// HasAccounts says whether each run gets an account of its own.
func (c *Cloud) HasAccounts() bool {
	return c != nil && strings.Contains(fmt.Sprint(c.Header), AccountPlaceholder)
}

// HeaderFor returns the header of the calls in an account.
func (c *Cloud) HeaderFor(account string) http.Header {
	header := c.Header.Clone()
	for _, values := range header {
		for i := range values {
			values[i] = strings.ReplaceAll(values[i], AccountPlaceholder, account)
		}
	}
	return header
}

// IsNamedBy says whether an object has the cloud's address in it.
func (c *Cloud) IsNamedBy(o *kube.Object) bool {
	return !equality.Semantic.DeepEqual(WithAddress(o, c.Spelled, ""), WithAddress(o, c.Spelled, "-"))
}

// WithAddress returns a copy of an object with one address in place of another, in a Secret's data too.
func WithAddress(o *kube.Object, old, address string) *kube.Object {
	whole := regexp.MustCompile(regexp.QuoteMeta(old) + `([^\w.:-]|$)`) // Another port or host may start alike.
	return mapTexts(o, func(s string) string { return whole.ReplaceAllString(s, address+"${1}") })
}

// WithAccount returns a copy of an object with an account in each place for one, in a Secret's data too.
func WithAccount(o *kube.Object, account string) *kube.Object {
	return mapTexts(o, func(s string) string { return strings.ReplaceAll(s, AccountPlaceholder, account) })
}

func mapTexts(o *kube.Object, change func(string) string) *kube.Object {
	isSecret := o.GroupVersionKind() == kube.Secret
	return &kube.Object{Object: kube.MapStrings(o.Object, func(path []string, s string) string {
		if decoded, err := base64.StdEncoding.DecodeString(s); isSecret && path[0] == "data" && err == nil {
			return base64.StdEncoding.EncodeToString([]byte(change(string(decoded))))
		}
		return change(s)
	})}
}

// AddressFor opens a port until ctx ends, whose calls get the header for an account, and no fault.
func (c *Cloud) AddressFor(ctx context.Context, account string) (string, error) {
	return c.Listen(ctx, c.HeaderFor(account), nil)
}

// AccountsAreApart says whether one account has been seen to lack what a run has made in another.
// Until then the header may have no effect, as when its name is misspelt.
func (c *Cloud) AccountsAreApart() bool { return c != nil && c.apart.Load() }

// NoteAccountsApart says that this has been seen.
func (c *Cloud) NoteAccountsApart() { c.apart.Store(true) }

// NoteLatency takes the time of a call that met no fault into a moving average.
func (c *Cloud) NoteLatency(took time.Duration) { c.latency.Add((int64(took) - c.latency.Load()) / 10) }
