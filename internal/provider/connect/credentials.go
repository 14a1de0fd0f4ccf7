package connect

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/apis/settings"
	"github.com/provider-repro/provider-repro/internal/provider/configs"
)

func checkCredentials(ctx context.Context, kube client.Reader, cfg configs.Config, now time.Time) error {
	c := cfg.Settings().Credentials
	if c == nil || c.Source != settings.SourceSecret || c.SecretRef == nil {
		return nil
	}
	name := client.ObjectKey{Namespace: cmp.Or(c.SecretRef.Namespace, cfg.GetNamespace()), Name: c.SecretRef.Name}
	if own := cfg.GetNamespace(); own != "" && name.Namespace != own {
		return fmt.Errorf(
			"a ProviderConfig in namespace %s cannot use Secret %s: move the Secret, or use a ClusterProviderConfig", own, name)
	}
	secret := &corev1.Secret{}
	if err := kube.Get(ctx, name, secret); err != nil {
		return fmt.Errorf("cannot get credentials secret: %w", err)
	}
	data, ok := secret.Data[c.SecretRef.Key]
	if !ok {
		return fmt.Errorf("credentials secret %s has no key %q", name, c.SecretRef.Key)
	}
	if err := checkToken(data, now); err != nil {
		return fmt.Errorf("key %q of credentials secret %s: %w", c.SecretRef.Key, name, err)
	}
	return nil
}

// checkToken never quotes data, nor passes on a parser's error, which may.
func checkToken(data []byte, now time.Time) error {
	const want = `want {"token": "...", "expiresAt": "2030-01-01T00:00:00Z"}, where expiresAt is optional`

	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return errors.New("not UTF-8 or UTF-16 text")
	}
	var c struct {
		Token     string `json:"token"`
		ExpiresAt string `json:"expiresAt"`
	}
	if err := json.Unmarshal(data, &c); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("not valid JSON at byte %d: %s", syntax.Offset, want)
		}
		return errors.New("JSON of the wrong shape: " + want)
	}
	if strings.TrimSpace(c.Token) == "" {
		return errors.New("no token: " + want)
	}
	if c.ExpiresAt == "" {
		return nil
	}
	expiry, err := time.Parse(time.RFC3339, c.ExpiresAt)
	if err != nil {
		return errors.New("expiresAt is not an RFC 3339 time, such as 2030-01-01T00:00:00Z")
	}
	if !expiry.After(now) {
		return fmt.Errorf("%s: the token expired at %s", settings.ExpiredCredentials, expiry.UTC().Format(time.RFC3339))
	}
	return nil
}
