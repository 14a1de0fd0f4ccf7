package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// checkCloud reads --cloud and --cloud-header, and finds out whether the cloud answers.
func (s *Setup) checkCloud(ctx context.Context) error {
	if s.Cloud == "" {
		if len(s.CloudHeaders) > 0 {
			return errors.New("--cloud-header needs --cloud")
		}
		return nil
	}
	spelled, actual, _ := strings.Cut(s.Cloud, "=")
	address, err := url.Parse(cmp.Or(actual, spelled))
	if err != nil || address.Scheme != "http" || address.Host == "" || !strings.Contains(spelled, "://") {
		return fmt.Errorf(
			"--cloud must be a plain HTTP address such as http://127.0.0.1:4566, or SPELLED=ACTUAL, not %q", s.Cloud)
	}
	s.cloudAddress = net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "80"))
	s.cloud = &cluster.Cloud{
		Forwarder: proxy.NewForwarder(address),
		Spelled:   strings.TrimSuffix(spelled, "/"),
		Header:    http.Header{},
	}
	for _, header := range s.CloudHeaders {
		name, value, found := strings.Cut(header, ":")
		value = strings.TrimSpace(value)
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return errors.New("--cloud-header must be 'NAME: VALUE', on one line")
		}
		if value == "" {
			return fmt.Errorf(
				"the value of --cloud-header %s is empty: put ${Account} in single quotes, so that the shell leaves it", name)
		}
		s.cloud.Header.Add(name, value)
	}
	if s.DryRun {
		return nil
	}
	return s.cloud.Reach(ctx)
}

// CheckCloudIsNamed finds manifests whose provider would pass the proxy by.
func (s *Setup) CheckCloudIsNamed(objects []*kube.Object) error {
	if s.cloud != nil && !slices.ContainsFunc(objects, s.cloud.IsNamedBy) {
		return fmt.Errorf("no manifest names the cloud %s, so no call would come through the proxy: "+
			"spell --cloud as the config does, or as SPELLED=ACTUAL", s.cloud.Spelled)
	}
	return nil
}

// Fit makes the setup fit the user's manifests. Check must come first.
func (s *Setup) Fit(objects []*kube.Object) error {
	// A script may yet make the config that names the cloud.
	if err := s.CheckCloudIsNamed(objects); err != nil && s.Script == "" {
		return err
	}
	if err := s.Provider.pickServices(objects); err != nil {
		return err
	}
	return s.Older.pickServices(objects)
}
