// Package server serves the page of package report, and a read-only JSON API over a runs directory.
package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/otelcol-genai/otelcol-genai/internal/address"
)

// TokenVariable is the environment variable that holds the access token. A flag would be visible to other users.
const TokenVariable = "OTELCOL_GENAI_SERVE_TOKEN"

const (
	minTokenLength = 16
	cookieName     = "genai_runs_token"
)

// Listen opens hostPort. It refuses any host but loopback unless token is set.
func Listen(hostPort, token string) (net.Listener, error) {
	host, _, err := net.SplitHostPort(hostPort)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--listen %s: expected a host and a port, such as localhost:4319", hostPort)
	case token == "" && !isLoopback(host):
		const format = "--listen %s is reachable from other machines; set %s to a secret, or listen on localhost"
		return nil, fmt.Errorf(format, hostPort, TokenVariable)
	case token != "" && len(token) < minTokenLength:
		return nil, fmt.Errorf("%s has fewer than %d characters; `openssl rand -hex 16` generates one", TokenVariable,
			minTokenLength)
	}
	listener, err := net.Listen("tcp", hostPort)
	if err != nil {
		return nil, fmt.Errorf("%w; select another address with --listen", err)
	}
	return listener, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// Serve handles requests and keeps catalog current, until ctx is done.
func Serve(ctx context.Context, listener net.Listener, catalog *Catalog, token string) error {
	ctx, cancel := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer cancel()
	server := &http.Server{Handler: restrictAccess(newHandler(catalog), token), ReadHeaderTimeout: 10 * time.Second}
	background.Go(func() {
		catalog.pollDirectory(ctx)
		_ = server.Close() // No request has anything to save.
	})
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// restrictAccess requires token or, if it is empty, a loopback Host header, which prevents DNS rebinding.
func restrictAccess(next http.Handler, token string) http.Handler {
	isToken := func(text string) bool { return subtle.ConstantTimeCompare([]byte(text), []byte(token)) == 1 }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case token == "" && !isLoopback(address.ParseHost(r.Host)):
			http.Error(w, "The Host header must be localhost or a loopback address.", http.StatusForbidden)
		case token != "" && isToken(r.URL.Query().Get("token")):
			// The redirect removes the token from the address bar.
			http.SetCookie(w, &http.Cookie{
				Name: cookieName, Value: url.QueryEscape(token), Path: "/", HttpOnly: true,
				SameSite: http.SameSiteLaxMode,
			})
			w.Header().Set("Location", "./")
			w.WriteHeader(http.StatusSeeOther)
		case token != "" && !isToken(readToken(r)):
			http.Error(w, "Add ?token= and the value of "+TokenVariable+" to the address.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func readToken(r *http.Request) string {
	if token, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found {
		return token
	}
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return ""
	}
	token, _ := url.QueryUnescape(cookie.Value) // An invalid value gives "".
	return token
}
