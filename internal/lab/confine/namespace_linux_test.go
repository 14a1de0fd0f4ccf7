package confine

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/provider-repro/provider-repro/internal/lab/netns"
)

const (
	// roleVariable tells the test binary that it is the confined program, or on which kind of system it is.
	roleVariable = "CONFINE_TEST_ROLE"
	// elsewhere is an address that is not loopback. It exists only in the test's own network namespace.
	elsewhere = "192.0.2.1"
)

func TestMain(m *testing.M) {
	if os.Getenv(roleVariable) == "program" {
		obey()
		return
	}
	os.Exit(m.Run())
}

// obey is the confined program. It answers each line of its input with one line.
func obey() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		verb, arguments, _ := strings.Cut(lines.Text(), " ")
		targets := strings.Fields(arguments)
		answers := make([]string, len(targets))
		var all sync.WaitGroup
		for i, target := range targets {
			all.Go(func() {
				answer, err := act(context.Background(), verb, target)
				if err != nil {
					answer = err.Error()
				}
				answers[i] = answer
			})
		}
		all.Wait()
		fmt.Println(strings.Join(answers, " "))
	}
}

func act(ctx context.Context, verb, target string) (string, error) {
	switch verb {
	case "listen":
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", target)
		if err == nil {
			go greet(listener, "inside")
		}
		return "listens", err
	case "dial":
		return greeting(ctx, target)
	case "get":
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
		transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		response, err := transport.RoundTrip(request)
		if err != nil {
			return "", err
		}
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
	return fmt.Sprint(os.Getpid()), nil
}

// greet serves a protocol that is not HTTP.
func greet(listener net.Listener, words string) {
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		_, _ = io.WriteString(conn, words)
		_ = conn.Close()
	}
}

func greeting(ctx context.Context, address string) (string, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close() }()
	words, err := io.ReadAll(conn)
	return string(words), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onSystems runs the test again for each kind of system, in a network namespace of its own. It returns true there.
func onSystems(t *testing.T, systems ...string) bool {
	t.Helper()
	if system := os.Getenv(roleVariable); system != "" {
		must(t, netns.RaiseLoopback())
		addElsewhere(t)
		if system == "no namespaces" { // The limit is that of the test's own user namespace.
			must(t, os.WriteFile("/proc/sys/user/max_net_namespaces", []byte("0"), 0))
		}
		if err := NamespaceError(); (err != nil) != (system == "no namespaces") {
			t.Fatalf("the probe says %v", err)
		}
		return true
	}
	for _, system := range systems {
		cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
		cmd.Env = append(os.Environ(), roleVariable+"="+system)
		cmd.SysProcAttr, _ = netns.Attributes() // It cannot fail on Linux.
		if system == "user" {
			cmd.SysProcAttr.UidMappings[0].ContainerID = 1000
			cmd.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", system, err, out)
		}
	}
	return false
}

func addElsewhere(t *testing.T) {
	t.Helper()
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	must(t, err)
	alias, err := unix.NewIfreq("lo:1")
	must(t, err)
	must(t, alias.SetInet4Addr(net.ParseIP(elsewhere).To4()))
	must(t, unix.IoctlIfreq(socket, unix.SIOCSIFADDR, alias))
	must(t, unix.Close(socket))
}

// A program is a confined process that obeys.
type program struct {
	*exec.Cmd
	t       *testing.T
	network *Network
	in      io.Writer
	out     *bufio.Reader
}

func startProgram(t *testing.T, o Options, published map[uint16]netip.AddrPort) program {
	t.Helper()
	network, err := Open(t.Context(), o)
	must(t, err)
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = network.Environment(t.TempDir(), nil, []string{roleVariable + "=program", "GODEBUG=netdns=go"})
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	started, err := network.Enclose(cmd, published)
	must(t, err)
	defer started()
	must(t, cmd.Start())
	return program{cmd, t, network, in, bufio.NewReader(out)}
}

func (p program) wants(order, want string) {
	p.t.Helper()
	_, err := fmt.Fprintln(p.in, order)
	must(p.t, err)
	if got, _ := p.out.ReadString('\n'); !strings.Contains(got, want) {
		p.t.Errorf("%s: want %q, got %q", order, want, got)
	}
}

func (p program) wasRefused(want ...string) {
	p.t.Helper()
	var got []string
	for _, refusal := range p.network.Refusals() {
		got = append(got, refusal.Address)
	}
	if !slices.Equal(slices.Compact(got), want) {
		p.t.Errorf("want the refusals %q, got %q", want, got)
	}
}

func listen(t *testing.T, address string) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	must(t, err)
	return listener
}

func TestEachServerOnLoopbackIsReachedAtOnce(t *testing.T) {
	if !onSystems(t, "root", "user", "no namespaces") {
		return
	}
	p := startProgram(t, Options{}, nil)
	p.wants("dial 127.0.0.1:5432", "connection refused")
	go greet(listen(t, "127.0.0.1:5432"), "four")
	go greet(listen(t, "[::1]:5433"), "six")
	p.wants("dial 127.0.0.1:5432 localhost:5432 0.0.0.0:5432 [::1]:5433", "four four four six")
	var addresses, greetings []string
	for i := range 400 {
		listener := listen(t, "127.0.0.1:0")
		go greet(listener, fmt.Sprint(i))
		addresses = append(addresses, listener.Addr().String())
		greetings = append(greetings, fmt.Sprint(i))
	}
	p.wants("dial "+strings.Join(addresses, " "), strings.Join(greetings, " "))
	p.wasRefused()
}

func TestHTTPStaysOnThisMachine(t *testing.T) {
	if !onSystems(t, "root", "no namespaces") {
		return
	}
	var calls atomic.Int32
	serve := func(address string) *httptest.Server {
		answer := func(w http.ResponseWriter, _ *http.Request) {
			calls.Add(1)
			_, _ = io.WriteString(w, "reached")
		}
		return &httptest.Server{Listener: listen(t, address), Config: &http.Server{Handler: http.HandlerFunc(answer)}}
	}
	serve(elsewhere + ":8080").Start()
	serve(elsewhere + ":4566").Start()
	serve("127.0.0.1:8080").Start()
	serve("127.0.0.1:8443").StartTLS()
	t.Setenv("NO_PROXY", "*")
	p := startProgram(t, Options{Cloud: elsewhere + ":4566", HostCredentials: true}, nil)
	p.wants("get http://"+elsewhere+":8080", "a call to "+elsewhere+":8080")
	p.wants("get https://cloud.invalid", "a call to cloud.invalid:443, which is not on this machine's loopback: "+
		"to allow it, add --real-cloud")
	if calls.Load() > 0 {
		t.Error("a refused call has arrived")
	}
	p.wants("get http://"+elsewhere+":4566 http://localhost:8080 http://s3.localhost:8080 https://s3.localhost:8443",
		"reached reached reached reached")
	p.wasRefused(elsewhere+":8080", "cloud.invalid:443")
	startProgram(t, Options{RealCloud: true}, nil).wants("get http://"+elsewhere+":8080", "reached")
}

func TestANamespaceStopsOtherProtocolsToo(t *testing.T) {
	if !onSystems(t, "root", "user") {
		return
	}
	go greet(listen(t, elsewhere+":5432"), "reached")
	p := startProgram(t, Options{}, nil)
	p.wants("dial "+elsewhere+":5432", "network is unreachable")
	p.wants("dial db.cloud.invalid:5432", "lookup db.cloud.invalid")
	p.wasRefused(elsewhere+":5432", "db.cloud.invalid")
	startProgram(t, Options{RealCloud: true}, nil).wants("dial "+elsewhere+":5432", "reached")
}

func TestANamespaceHidesEachPortThatIsNotPublished(t *testing.T) {
	if !onSystems(t, "root", "user") {
		return
	}
	go greet(listen(t, ":8080"), "outside")
	for i, o := range []Options{{}, {RealCloud: true}} {
		webhook := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(7000+i))
		p := startProgram(t, o, map[uint16]netip.AddrPort{9443: webhook})
		p.wants("listen :8080 :8081 :9443", "listens listens listens")
		p.wants("dial 127.0.0.1:8080 127.0.0.1:8081", "outside inside")
		if got, err := greeting(t.Context(), webhook.String()); got != "inside" {
			t.Errorf("the published port gives %q, %v", got, err)
		}
		for _, hidden := range []string{"127.0.0.1:8081", "127.0.0.1:9443", fmt.Sprint(elsewhere, ":", webhook.Port())} {
			if _, err := greeting(t.Context(), hidden); err == nil {
				t.Errorf("%s can be reached", hidden)
			}
		}
	}
}

func TestAConfinedProgramIsAPlainChild(t *testing.T) {
	if !onSystems(t, "root", "user") {
		return
	}
	p := startProgram(t, Options{}, nil)
	p.wants("pid -", fmt.Sprintln(p.Process.Pid))
	must(t, p.Process.Signal(syscall.SIGTERM))
	if err := p.Wait(); fmt.Sprint(err) != "signal: terminated" {
		t.Errorf("it ended with %v", err)
	}
}
