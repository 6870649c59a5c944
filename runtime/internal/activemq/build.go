package activemq

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mqlint/mqlint/runtime/jvm"
	"github.com/mqlint/mqlint/runtime/loopback"
)

//go:embed driver/*.java
var driverSource embed.FS

// buildDriver compiles the driver against the user's jars, and returns its jar.
func (e *Engine) buildDriver(ctx context.Context) (string, error) {
	dir, err := os.MkdirTemp(e.dir, "driver-")
	if err != nil {
		return "", err
	}
	classes := filepath.Join(dir, "classes")
	if err := os.Mkdir(classes, 0o700); err != nil {
		return "", err
	}
	files, err := driverSource.ReadDir("driver")
	if err != nil {
		return "", err
	}
	sources := map[string][]byte{}
	for _, file := range files {
		if sources[file.Name()], err = driverSource.ReadFile("driver/" + file.Name()); err != nil {
			return "", err
		}
	}
	if err := (jvm.Site{JDK: e.jdk, Dir: dir, ClassPath: e.library.classPath}).Compile(ctx, sources, e.library.jmsPackage, classes); err != nil {
		return "", fmt.Errorf("compiling the driver for ActiveMQ %s with %s, which may be too old for it: %w", e.Version(), e.jdk, err)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := errors.Join(archive.AddFS(os.DirFS(classes)), archive.Close()); err != nil {
		return "", err
	}
	jar := filepath.Join(dir, "driver.jar")
	return jar, os.WriteFile(jar, packed.Bytes(), 0o600)
}

// keyStorePassword guards a key that lives as long as the engine.
const keyStorePassword = "throwaway"

// buildKeyStore makes one certificate for loopback, which serves every broker
// and client as both key and trust.
func (e *Engine) buildKeyStore(ctx context.Context) (string, error) {
	dir, err := os.MkdirTemp(e.dir, "tls-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "loopback.p12")
	return path, jvm.Site{JDK: e.jdk, Dir: dir}.Run(ctx, "keytool", "-genkeypair", "-keyalg", "RSA", "-keysize", "2048", "-validity", "7",
		"-dname", "CN=localhost", "-ext", "SAN=ip:"+loopback.Host+",dns:localhost",
		"-keystore", path, "-storetype", "PKCS12", "-storepass", keyStorePassword)
}
