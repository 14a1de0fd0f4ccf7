package secret

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A reach says where in free text a value is hidden. The more it is like an ordinary word, the
// less that is: to hide such a word everywhere would spoil a report, and give the value away too.
type reach int

const (
	nowhere reach = iota
	// asPassword is where the text says that a password follows.
	asPassword
	// asWord is wherever it is not inside a longer word.
	asWord
	anywhere
)

var (
	credentialLabel = regexp.MustCompile(`(?i)` + credentialWord + `$`)
	addressLabel    = regexp.MustCompile(`(?i)(host(name)?|endpoint|server|addr(ess)?|domain|ur[li])s?$`)
	regionLabel     = regexp.MustCompile(`(?i)regions?$`)
	settingLabel    = regexp.MustCompile(
		`(?i)^(apiVersion|kind|type|name|namespace|cluster|(current-)?context|command|output|(ssl)?mode)$`)

	hostName = regexp.MustCompile(`^[a-z0-9.-]+(:\d+)?$`)
	// plainURL has no user, no query, and no part of a path that could be a token.
	plainURL = regexp.MustCompile(`^[a-z][a-z0-9+]*://[\w.:\[\]-]+(/([a-z_.-]{1,15}\d?|v?\d{1,2}))*/?$`)
	word     = regexp.MustCompile(`^[A-Za-z][a-z]{0,11}$`)

	beforePassword = regexp.MustCompile(
		`(?i)((pass(word|wd)?|pwd|token|secret|\wkey)["']?\s*[=:]\s*|(password|identified by|bearer)\s+)["']?$`)
	cutShort = regexp.MustCompile(`^(\z|\n|\.\.\.|…)`)
)

// credentialWord ends the name of a field that holds a password or a token.
const credentialWord = `(?:pass(?:word|wd|phrase|code)?|pwd?|pin|token|secret|key|auth(?:orization)?|credential|` +
	`cookie|sig(?:nature)?)s?(?:[-_.]?(?:data|\d+))?`

// stockWords are what examples have in place of a password. Messages and manifests are full of them.
var stockWords = []string{
	"admin", "default", "demo", "dummy", "example", "fake", "local", "mock", "none", "pass", "password", "root",
	"sample", "secret", "test", "testing", "token", "unused", "user", "value",
}

func isCredential(label string) bool { return credentialLabel.MatchString(label) }

// isSetting says whether a field inside a value, such as a kubeconfig, only names or sets something.
func isSetting(label string) bool { return settingLabel.MatchString(label) }

// isAddress says whether a part only says where a server is. Its label alone does not show that.
func isAddress(p part) bool {
	if _, err := netip.ParseAddr(p.text); err == nil {
		return true
	}
	if _, err := netip.ParseAddrPort(p.text); err == nil {
		return true
	}
	if !hostName.MatchString(p.text) {
		return plainURL.MatchString(p.text)
	}
	host, _, _ := strings.Cut(p.text, ":")
	if host == "localhost" || regionLabel.MatchString(p.label) {
		return true
	}
	return addressLabel.MatchString(p.label) && strings.ContainsAny(p.text, ".:")
}

func reachOf(p part) reach {
	credential := isCredential(p.label)
	lettersAndDigits := strings.ContainsFunc(p.text, unicode.IsLetter) && strings.ContainsFunc(p.text, unicode.IsDigit)
	switch {
	case slices.Contains([]string{"", "true", "false", "null", Redacted}, p.text), isAddress(p):
		return nowhere
	case len(p.text) < 4, slices.Contains(stockWords, strings.ToLower(p.text)):
		if credential {
			return asPassword
		}
		return nowhere
	case len(p.text) >= long && word.MatchString(p.text):
		return asWord
	case len(p.text) >= long, credential && lettersAndDigits && len(p.text) >= 6:
		return anywhere
	case credential, lettersAndDigits && len(p.text) >= 6:
		return asWord
	}
	return nowhere
}

// covers says whether a value is hidden between these two texts.
func (r reach) covers(before, after string) bool {
	if r == anywhere {
		return true
	}
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if isInWord(previous) || isInWord(next) {
		return false
	}
	const longestLabel = 32
	return r == asWord || previous == ':' && next == '@' ||
		beforePassword.MatchString(before[max(0, len(before)-longestLabel):])
}

func isInWord(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
