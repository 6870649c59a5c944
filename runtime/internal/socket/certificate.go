package socket

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha1"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"net"
	"time"
)

// Certificate is the one identity that all listeners and bridges of a run have.
type Certificate struct{ pair tls.Certificate }

// NewCertificate makes one for localhost, whose key never leaves memory.
func NewCertificate() (*Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:  pkix.Name{CommonName: "localhost", Organization: []string{"mqlint test broker"}},
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{address(0).Addr().AsSlice()},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 1, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(signed)
	return &Certificate{tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key, Leaf: leaf}}, err
}

// LoadCertificate reads PEM files.
func LoadCertificate(certificateFile, keyFile string) (*Certificate, error) {
	pair, err := tls.LoadX509KeyPair(certificateFile, keyFile)
	return &Certificate{pair}, err
}

// forServer asks for any client certificate, as Java's trust stores are not read.
func (c *Certificate) forServer(needClientAuth bool) *tls.Config {
	config := &tls.Config{Certificates: []tls.Certificate{c.pair}}
	if needClientAuth {
		config.ClientAuth = tls.RequireAnyClientCert
	}
	return config
}

// forClient trusts this very certificate, whatever names it has.
func (c *Certificate) forClient() *tls.Config {
	return &tls.Config{
		Certificates: []tls.Certificate{c.pair}, InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if !state.PeerCertificates[0].Equal(c.pair.Leaf) {
				return errors.New("the peer has another certificate than this run's")
			}
			return nil
		},
	}
}

// PEM returns the certificate without its key.
func (c *Certificate) PEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.pair.Leaf.Raw})
}

// TrustStore returns a JKS file that trusts the certificate. Java reads it
// without a password, or with "changeit".
func (c *Certificate) TrustStore() []byte {
	const magic, version, entries, trustedCertificate = 0xFEEDFEED, 2, 1, 2
	order := binary.BigEndian
	text := func(b []byte, s string) []byte { return append(order.AppendUint16(b, uint16(len(s))), s...) }
	var store, signed []byte
	for _, n := range []uint32{magic, version, entries, trustedCertificate} {
		store = order.AppendUint32(store, n)
	}
	store = text(order.AppendUint64(text(store, "mqlint"), uint64(time.Now().UnixMilli())), "X.509")
	store = append(order.AppendUint32(store, uint32(len(c.pair.Leaf.Raw))), c.pair.Leaf.Raw...)
	for _, letter := range "changeit" {
		signed = order.AppendUint16(signed, uint16(letter))
	}
	// The phrase is part of the format.
	digest := sha1.Sum(append(append(signed, "Mighty Aphrodite"...), store...))
	return append(store, digest[:]...)
}
