//go:build long

package long

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

const module = "github.com/provider-repro/provider-repro"

// repository returns a git repository that has the checkout's files as they are now, tagged v0.9.0.
func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	rig.Shell(t, `tar -c --exclude=./bin --exclude=./.git . | tar -x -C "$DIR"
cd "$DIR"
git init -q && git remote add origin https://`+module+` && git add -A
git -c user.name=test -c user.email=test@example.org -c commit.gpgSign=false commit -qm test
git tag v0.9.0`, "DIR="+dir).Want(0)
	return dir
}

// It builds this machine's archive alone, since each other one takes minutes.
func TestTheArchiveNeedsNoGo(t *testing.T) {
	source, home := repository(t), t.TempDir()
	rig.Edit(t, source, ".goreleaser.yaml",
		"linux_amd64, linux_arm64, darwin_amd64, darwin_arm64", "linux_"+runtime.GOARCH)
	rig.Must(t, os.Mkdir(filepath.Join(source, "bin"), 0o700))
	rig.Must(t, os.Symlink(filepath.Join(rig.Root(), "bin", "tools"), filepath.Join(source, "bin", "tools")))
	rig.Shell(t, "make -C "+source+" release").Want(0)
	t.Parallel()
	rig.TakeTurn(t)

	r := rig.Private(t)
	stuck := r.Apply(t, "{apiVersion: v1, kind: Namespace, metadata: {name: stuck}}")
	r.Apply(t,
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: stuck, finalizers: [example.org/hold]}}")
	stuck.Delete()
	stuck.Says("NamespaceFinalizersRemaining", "True")
	release := filepath.Join(source, "bin", "release")
	shell := func(script string) rig.Outcome {
		t.Helper()
		return r.Shell(t, "cd "+home+"\n"+script, "RELEASE="+release,
			"ARCHIVE="+release+"/repro-linux-"+runtime.GOARCH+".tar.gz",
			"KREW_ROOT="+home+"/krew", "KREW_NO_UPGRADE_CHECK=1")
	}
	shell(`(cd "$RELEASE" && sha256sum -c checksums.txt); tar -xzf "$ARCHIVE"; ls`).
		Want(0, "OK\nLICENSE\nprovider\nrepro\n")
	shell("./repro --version; ./provider --version").Want(0, "repro v0.9.0-SNAPSHOT",
		"provider v0.9.0-SNAPSHOT", "crossplane-runtime v2.", "upjet v2.")
	shell("PATH=$PWD ./repro explain stuck --stuck-after=0s").Want(1, "example.org/hold")
	// The folder of the control plane's binaries is on PATH only if the machine has them there.
	shell(`for tool in etcd kube-apiserver kube-controller-manager; do ! path=$(command -v $tool) || ln -s "$path"; done
PATH=$PWD ./repro run quota-exceeded --report report.md; cat report.md`).
		Want(0, "quota-exceeded: reproduced", "v0.9.0-SNAPSHOT")

	// Krew wants an index, though it installs from a file here.
	shell(`git init -q krew/index/default
`+rig.Tool(t, "kubectl-krew")+` install --manifest="$RELEASE/crossplane-explain.yaml" --archive="$ARCHIVE"`).
		Want(0, "Installed plugin: crossplane-explain")
	shell("PATH=$PATH:$KREW_ROOT/bin kubectl crossplane-explain stuck --stuck-after=0s").Want(1, "example.org/hold")
	shell("PATH=$PATH:$KREW_ROOT/bin kubectl crossplane-explain configmap/held -n stuck --stuck-after=0s").
		Want(1, "example.org/hold")
}

// The other modules come from this machine's module cache, which the test only reads.
func TestGoInstallFromGit(t *testing.T) {
	home := t.TempDir()
	downloads := filepath.Join(strings.TrimSpace(rig.Shell(t, "go env GOMODCACHE").Want(0).Stdout), "cache", "download")
	rig.Shell(t, "cd "+home+"; go install -modcacherw -ldflags='-s -w' "+module+"/cmd/repro@v0.9.0; ./repro --version",
		"GOBIN="+home, "GOMODCACHE="+home+"/modules", "GOPROXY=file://"+downloads,
		"GONOPROXY="+module, "GONOSUMDB=*", "CGO_ENABLED=0",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository(t)+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module, "GIT_ALLOW_PROTOCOL=file",
	).Want(0, "repro v0.9.0 (")
	t.Parallel()
	rig.TakeTurn(t)
	// No provider is beside it, so it builds one from the source that it carries.
	rig.Shell(t, "cd "+home+"; ./repro run quota-exceeded").Want(0, "quota-exceeded: reproduced")
}
