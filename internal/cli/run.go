package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/internal/report"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/runtime"
)

type runCommand struct {
	Cert  string `and:"tls" placeholder:"FILE" help:"The certificate of the TLS listeners, as PEM. By default one is made for the run."`
	Key   string `and:"tls" placeholder:"FILE" help:"Its private key, as PEM."`
	Quiet bool   `help:"Do not log connections, redeliveries, dead letters, forwards and blocked producers."`
	projectFlags
}

func (c *runCommand) Run(t *terminal) (err error) {
	ctx, stop := interruptible()
	defer stop()
	t.heap.keepSmall()
	p, err := unlessInterrupted(ctx, func() (*project, error) { return c.open(t) })
	if err != nil {
		return err
	}
	if failures := notUnderstood(p.Project, "not started"); len(failures) > 0 {
		t.reportFailures(failures)
		return nil
	}
	m := p.Project.Models[0]
	brokers := slices.DeleteFunc(slices.Clone(m.Brokers), func(b *model.Broker) bool { return !p.Project.Concerns(b.At.File) })
	// A broker that the application starts by itself would take the ports of one that is there for it.
	if slices.ContainsFunc(brokers, func(b *model.Broker) bool { return !b.InCode() }) {
		brokers = slices.DeleteFunc(brokers, func(b *model.Broker) bool { return b.InCode() })
	}
	if len(brokers) == 0 {
		return errors.New("no Classic broker is configured in these files (under a Spring profile, name it with --profile)")
	}
	options := runtime.ServeOptions{CertificateFile: c.Cert, KeyFile: c.Key}
	if !c.Quiet {
		events := newEventLog(t.stderr)
		defer events.close()
		options.Log = events.add
	}
	server, err := runtime.Serve(m, brokers, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	served := report.Served{Server: server}
	if pem, trustStore := server.Certificate(); pem != nil {
		dir, err := os.MkdirTemp("", "mqlint-run-")
		if err != nil {
			return fmt.Errorf("making a folder for the certificate: %w", err)
		}
		defer func() { _ = os.RemoveAll(dir) }() // it holds nothing secret
		served.CertificateFile, served.TrustStoreFile = filepath.Join(dir, "certificate.pem"), filepath.Join(dir, "truststore.jks")
		if err := errors.Join(os.WriteFile(served.CertificateFile, pem, 0o644), os.WriteFile(served.TrustStoreFile, trustStore, 0o644)); err != nil {
			return err
		}
	}
	report.Serving(t.stdout, served, t.palette)
	if t.stdout.Flush() == nil {
		<-ctx.Done()
	}
	return nil
}
