package realtest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mqlint/mqlint/internal/loopback"
)

// scratch holds what all tests share: the command, the drivers and a key store.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "mqlint-realtest-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // Nothing is left to report to.
	defer classicJVM.stop()
	defer artemisJVM.stop()
	m.Run()
}

// jvm is one driver from testdata, started on first use.
type jvm struct {
	// variable names the folder of its jars.
	variable string
	// sources begin with the main class.
	sources []string

	once    sync.Once
	failure error
	process *exec.Cmd

	mutex    sync.Mutex
	requests io.WriteCloser
	waiting  []chan []string // by request id
}

var (
	classicJVM = &jvm{variable: "MQLINT_ACTIVEMQ", sources: []string{"Classic", "Client", "Requests"}}
	artemisJVM = &jvm{variable: "MQLINT_ARTEMIS", sources: []string{"Artemis", "Requests"}}
)

func (j *jvm) jars() string { return os.Getenv(j.variable) }

func (j *jvm) require(t *testing.T) {
	t.Helper()
	if j.jars() == "" {
		t.Skipf("%s names no folder of jars", j.variable)
	}
	j.once.Do(func() { j.failure = j.start() })
	must(t, j.failure)
}

const keyStorePassword = "stand-in"

// keyStore stands in for every key store and trust store.
var keyStore = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "stand-in.p12")
	return path, runTool("keytool", "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "san=ip:"+loopback.Host,
		"-keystore", path, "-storepass", keyStorePassword)
})

func runTool(name string, args ...string) error {
	if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, output)
	}
	return nil
}

func (j *jvm) start() error {
	home := filepath.Join(scratch, j.sources[0])
	conf := filepath.Join(home, "conf")
	// With a hosts file Java asks no name server, whatever name it meets.
	hostname, _ := os.Hostname()
	keys, err := keyStore()
	if err := errors.Join(err, os.MkdirAll(conf, 0o700),
		os.WriteFile(filepath.Join(home, "hosts"), []byte(loopback.Host+" localhost "+hostname+"\n"), 0o600),
		// Every Classic installation has this file.
		os.WriteFile(filepath.Join(conf, "credentials.properties"), nil, 0o600)); err != nil {
		return err
	}
	classPath := home + string(os.PathListSeparator) + filepath.Join(j.jars(), "*")
	compile := []string{"-J-XX:TieredStopAtLevel=1", "-proc:none", "-cp", classPath, "-d", home}
	for _, name := range j.sources {
		compile = append(compile, filepath.Join("testdata", name+".java"))
	}
	if err := runTool("javac", compile...); err != nil {
		return err
	}
	j.process = exec.Command("java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-Djava.net.preferIPv4Stack=true", "-Duser.language=en", "-Djava.io.tmpdir="+home, "-Djdk.net.hosts.file=hosts",
		// Without these, IdGenerator opens a socket on every interface to draw a number.
		"-Dactivemq.idgenerator.hostname=localhost", "-Dactivemq.idgenerator.localport=1",
		"-Dactivemq.home="+home, "-Dactivemq.base="+home, "-Dactivemq.conf="+conf, "-Dactivemq.data="+filepath.Join(home, "data"),
		"-Djavax.net.ssl.trustStore="+keys, "-Djavax.net.ssl.trustStorePassword="+keyStorePassword,
		"-Dorg.slf4j.simpleLogger.defaultLogLevel="+cmp.Or(os.Getenv("MQLINT_BROKER_LOG"), "off"),
		"-cp", classPath, j.sources[0])
	j.process.Dir, j.process.Stderr = home, os.Stderr
	if j.requests, err = j.process.StdinPipe(); err != nil {
		return err
	}
	answers, err := j.process.StdoutPipe()
	if err != nil {
		return err
	}
	go j.route(answers)
	return j.process.Start()
}

func (j *jvm) route(answers io.Reader) {
	lines := bufio.NewScanner(answers)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		fields := strings.Split(lines.Text(), " ")
		for i := range fields {
			fields[i], _ = url.QueryUnescape(fields[i])
		}
		if id, err := strconv.Atoi(fields[0]); err == nil {
			j.mutex.Lock()
			j.waiting[id] <- fields[1:]
			j.mutex.Unlock()
		}
	}
}

func (j *jvm) call(verb string, args ...string) ([]string, error) {
	line := verb
	for _, arg := range args {
		line += " " + url.QueryEscape(arg)
	}
	answer := make(chan []string, 1)
	j.mutex.Lock()
	_, err := fmt.Fprintln(j.requests, len(j.waiting), line)
	j.waiting = append(j.waiting, answer)
	j.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case fields := <-answer:
		if fields[0] != "ok" {
			return nil, errors.New(fields[1])
		}
		return fields[1:], nil
	case <-time.After(time.Minute):
		return nil, fmt.Errorf("%s had no answer in a minute", verb)
	}
}

// stop closes the driver's input, on which it halts.
func (j *jvm) stop() {
	if j.requests != nil {
		_ = j.requests.Close()
		_ = j.process.Wait()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
