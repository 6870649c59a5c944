package activemq

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/lazy"
)

// library is ActiveMQ and what comes with it on the class path.
type library struct {
	classPath []string
	version   string
	// jmsPackage is jakarta.jms or javax.jms.
	jmsPackage string
	has        map[part]bool
}

// part is a jar, known by one of its classes so that repackaged ones count.
type part struct{ jar, class string }

var (
	clientPart    = part{"activemq-client", "org/apache/activemq/ActiveMQConnectionFactory.class"}
	springJMSPart = part{"spring-jms", "org/springframework/jms/listener/DefaultMessageListenerContainer.class"}
	poolPart      = part{"activemq-jms-pool", "org/apache/activemq/jms/pool/PooledConnectionFactory.class"}

	requiredParts = []part{
		clientPart,
		{"activemq-broker", "org/apache/activemq/broker/BrokerService.class"},
		{"activemq-kahadb-store", "org/apache/activemq/store/kahadb/KahaDBPersistenceAdapter.class"},
		{"activemq-spring", "org/apache/activemq/xbean/XBeanBrokerService.class"},
		{"xbean-spring", "org/apache/xbean/spring/context/ResourceXmlApplicationContext.class"},
		{"spring-context", "org/springframework/context/ApplicationContext.class"},
	}
	optionalParts = []part{springJMSPart, poolPart}
)

const howToSupply = "give the folder of an unpacked ActiveMQ distribution with --activemq-home, or a class path with its jars"

func findLibrary(o Options) (library, error) {
	if o.Home == "" && o.ClassPath == "" {
		return library{}, errors.New("real ActiveMQ needs its jars: " + howToSupply)
	}
	classPath, err := classPathOf(o)
	if err != nil {
		return library{}, fmt.Errorf("finding ActiveMQ's jars: %w; %s", err, howToSupply)
	}
	l := library{classPath: classPath, has: map[part]bool{}}
	for _, entry := range classPath {
		if jar, err := zip.OpenReader(entry); err == nil {
			l.inspect(jar)
			_ = jar.Close() // It was only read.
		} else {
			l.inspect(os.DirFS(entry))
		}
	}
	var missing []string
	for _, p := range requiredParts {
		if !l.has[p] {
			missing = append(missing, p.jar)
		}
	}
	if len(missing) > 0 {
		return library{}, fmt.Errorf("ActiveMQ's jars lack %s: %s", strings.Join(missing, ", "), howToSupply)
	}
	return l, nil
}

var versionLine = lazy.MustCompile(`(?m)^(?:version=|Implementation-Version: )(\S+)`)

func (l *library) inspect(entry fs.FS) {
	for _, p := range slices.Concat(requiredParts, optionalParts) {
		class, err := fs.ReadFile(entry, p.class)
		if err != nil || l.has[p] {
			continue
		}
		l.has[p] = true
		if p != clientPart {
			continue
		}
		l.jmsPackage = "javax.jms"
		if bytes.Contains(class, []byte("jakarta/jms/")) {
			l.jmsPackage = "jakarta.jms"
		}
		for _, name := range []string{"META-INF/maven/org.apache.activemq/activemq-client/pom.properties", "META-INF/MANIFEST.MF"} {
			text, _ := fs.ReadFile(entry, name)
			if match := versionLine.FindSubmatch(text); match != nil && l.version == "" {
				l.version = string(match[1])
			}
		}
	}
}

// classPathOf returns absolute paths, as the JVMs run in folders of their own.
func classPathOf(o Options) ([]string, error) {
	var entries []string
	if o.Home != "" {
		jars, err := jarsIn(filepath.Join(o.Home, "lib"), true)
		if err != nil {
			jars, err = jarsIn(o.Home, false)
		}
		if err != nil {
			return nil, err
		}
		entries = jars
	}
	for _, entry := range filepath.SplitList(o.ClassPath) {
		if filepath.Base(entry) == "*" {
			jars, err := jarsIn(filepath.Dir(entry), false)
			if err != nil {
				return nil, err
			}
			entries = append(entries, jars...)
		} else if entry != "" {
			entries = append(entries, entry)
		}
	}
	for i, entry := range entries {
		var err error
		if entries[i], err = filepath.Abs(entry); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// jarsIn puts a folder's own jars first: lib/ must win over lib/optional/.
func jarsIn(dir string, deep bool) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var own, nested []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir() && deep:
			jars, err := jarsIn(path, true)
			if err != nil {
				return nil, err
			}
			nested = append(nested, jars...)
		case strings.EqualFold(filepath.Ext(path), ".jar"):
			own = append(own, path)
		}
	}
	return append(own, nested...), nil
}
