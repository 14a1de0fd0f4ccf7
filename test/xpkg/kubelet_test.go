//go:build xpkg

package xpkg

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/test/rig"
)

// A kubelet is the one stand-in here. It runs each Pod that the real controllers
// make: the image's files as its root, with the Pod's arguments, environment,
// Secrets, user and service account. Pods share one network, so they take turns.
type kubelet struct {
	*rig.Rig
	dir string
}

func startKubelet(t *testing.T, r *rig.Rig) {
	t.Helper()
	k := kubelet{r, t.TempDir()}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for ctx := t.Context(); pause(ctx); {
			pods := &corev1.PodList{}
			err := k.Client.List(ctx, pods)
			if err == nil && len(pods.Items) > 0 {
				err = k.run(ctx, &pods.Items[0])
			}
			// A Pod can go at any moment, and a Secret can be late.
			if err != nil && ctx.Err() == nil && !kerrors.IsNotFound(err) {
				t.Errorf("kubelet: %v", err)
				return
			}
		}
	})
}

func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(200 * time.Millisecond):
		return true
	}
}

// run returns once the Pod is gone.
func (k kubelet) run(ctx context.Context, pod *corev1.Pod) error {
	container, root := pod.Spec.Containers[0], filepath.Join(k.dir, string(pod.UID))
	entrypoint, err := unpack(ctx, container.Image, root)
	if err != nil {
		return err
	}
	if err := k.mount(ctx, pod, root); err != nil {
		return err
	}
	env, err := k.environment(pod)
	if err != nil {
		return err
	}
	for restarts := int32(0); ; restarts++ {
		cmd := exec.CommandContext(context.WithoutCancel(ctx),
			entrypoint[0], slices.Concat(entrypoint[1:], container.Args)...)
		cmd.Env, cmd.Dir = env, "/"
		cmd.SysProcAttr = asUser(int(*container.SecurityContext.RunAsUser), int(*container.SecurityContext.RunAsGroup))
		cmd.SysProcAttr.Chroot = root
		p, err := rig.StartProcess("the provider", cmd, k.Log("provider"))
		if err != nil {
			return err
		}
		err = k.report(ctx, pod,
			corev1.ContainerStatus{
				RestartCount: restarts, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}},
			})
		for exited := false; err == nil && !exited; {
			select {
			case <-p.Done():
				exited = true
			case <-time.After(200 * time.Millisecond):
				err = k.Client.Get(ctx, client.ObjectKeyFromObject(pod), pod)
			}
		}
		p.Terminate(30 * time.Second)
		if err != nil {
			return err
		}
		exit := &corev1.ContainerStateTerminated{ExitCode: int32(p.ExitCode())}
		if err := k.report(ctx, pod,
			corev1.ContainerStatus{
				RestartCount: restarts, State: corev1.ContainerState{Terminated: exit},
			}); err != nil || !pause(ctx) {
			return err
		}
	}
}

func (k kubelet) report(ctx context.Context, pod *corev1.Pod, status corev1.ContainerStatus) error {
	before, ready := pod.DeepCopy(), corev1.ConditionFalse
	if status.Ready {
		ready = corev1.ConditionTrue
	}
	status.Name = pod.Spec.Containers[0].Name
	pod.Status.Phase, pod.Status.ContainerStatuses = corev1.PodRunning, []corev1.ContainerStatus{status}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: ready, LastTransitionTime: metav1.Now()}}
	return k.Client.Status().Patch(ctx, pod, client.MergeFrom(before))
}

func unpack(ctx context.Context, ref, root string) (entrypoint []string, err error) {
	image, err := crane.Pull(ref, crane.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	config, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	stream := mutate.Extract(image)
	defer func() { _ = stream.Close() }()
	for files := tar.NewReader(stream); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return config.Config.Entrypoint, nil
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(files)
		if err := errors.Join(err,
			writeFiles(root, map[string][]byte{header.Name: content}, header.FileInfo().Mode())); err != nil {
			return nil, err
		}
	}
}

func (k kubelet) mount(ctx context.Context, pod *corev1.Pod, root string) error {
	for _, m := range pod.Spec.Containers[0].VolumeMounts {
		volume := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == m.Name })]
		var files map[string][]byte
		switch {
		case volume.Secret != nil:
			secret := &corev1.Secret{}
			if err := k.Client.Get(ctx,
				client.ObjectKey{Namespace: pod.Namespace, Name: volume.Secret.SecretName}, secret); err != nil {
				return err
			}
			files = secret.Data
		case volume.Projected != nil: // The API server adds it, for the service account.
			path, err := k.AccountKubeconfig(ctx, pod.Namespace, pod.Spec.ServiceAccountName)
			if err != nil {
				return err
			}
			cfg, _, err := kube.Load(path, "")
			if err != nil {
				return err
			}
			files = map[string][]byte{"token": []byte(cfg.BearerToken), "ca.crt": cfg.CAData, "namespace": []byte(pod.Namespace)}
		default:
			return fmt.Errorf("cannot mount %+v", volume)
		}
		if err := writeFiles(filepath.Join(root, m.MountPath), files, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (k kubelet) environment(pod *corev1.Pod) ([]string, error) {
	api, err := url.Parse(k.Config.Host)
	if err != nil {
		return nil, err
	}
	env := []string{"KUBERNETES_SERVICE_HOST=" + api.Hostname(), "KUBERNETES_SERVICE_PORT=" + api.Port()}
	// The RBAC manager has port 8080 on the one network here, and no flag to move it.
	env = append(env, "METRICS_BIND_ADDRESS=:8082")
	fields := map[string]string{"metadata.namespace": pod.Namespace}
	for key, value := range pod.Labels {
		fields["metadata.labels['"+key+"']"] = value
	}
	for _, e := range pod.Spec.Containers[0].Env {
		if e.ValueFrom != nil {
			if e.ValueFrom.FieldRef == nil || fields[e.ValueFrom.FieldRef.FieldPath] == "" {
				return nil, fmt.Errorf("cannot resolve %v", e)
			}
			e.Value = fields[e.ValueFrom.FieldRef.FieldPath]
		}
		env = append(env, e.Name+"="+e.Value)
	}
	return env, nil
}

func writeFiles(dir string, files map[string][]byte, mode os.FileMode) error {
	errs := []error{os.MkdirAll(dir, 0o755)}
	for name, content := range files {
		errs = append(errs, os.WriteFile(filepath.Join(dir, filepath.Base(name)), content, mode))
	}
	return errors.Join(errs...)
}
