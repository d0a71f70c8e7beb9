package testcluster

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// certificate is self-signed, for 127.0.0.1.
type certificate struct {
	keyPair tls.Certificate
	// clientConfig is a TLS client configuration that trusts the certificate.
	clientConfig *tls.Config
}

// getSharedCertificate returns the certificate that is built into httptest.
var getSharedCertificate = sync.OnceValue(func() *certificate {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return &certificate{keyPair: server.TLS.Certificates[0], clientConfig: &tls.Config{RootCAs: roots}}
})

// writeFiles writes the certificate and its key to dir, with the file names that gateway.yaml reads by default.
func (c *certificate) writeFiles(t *testing.T, dir string) {
	t.Helper()
	key, err := x509.MarshalPKCS8PrivateKey(c.keyPair.PrivateKey)
	require.NoError(t, err)
	for name, block := range map[string]*pem.Block{
		"gateway.crt": {Type: "CERTIFICATE", Bytes: c.keyPair.Certificate[0]},
		"gateway.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
}

func (c *CollectorInstance) getCertificatePath() string {
	return filepath.Join(c.Settings.Dir, "gateway.crt")
}
