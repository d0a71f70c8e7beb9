// Package collector runs a built collector as a child process on loopback.
package collector

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/otelcol-genai/otelcol-genai/test/internal/repo"
)

const processTimeout = 30 * time.Second

// Settings configure a collector process.
type Settings struct {
	// Binary defaults to the one that `make build` makes.
	Binary string
	// Dir is the working directory. It receives the log and the inline configuration.
	Dir string
	// ConfigFiles are merged in order, and then Config, which is inline YAML.
	ConfigFiles []string
	Config      string
	// Args are more command-line arguments.
	Args []string
	// Env holds NAME=value pairs to add.
	Env []string
	// Address is a host:port that accepts connections once the collector is up.
	Address string
}

// Process is a running collector.
type Process struct {
	cmd     *exec.Cmd
	logPath string
	exited  chan struct{}
}

// Start runs a collector and waits until it listens. If it exits first, the error contains its log.
func Start(settings Settings) (*Process, error) {
	if settings.Binary == "" {
		settings.Binary = repo.ResolvePath("_build", "otelcol-genai")
	}
	log, err := os.CreateTemp(settings.Dir, "collector-*.log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	args := slices.Clone(settings.Args)
	for _, file := range settings.ConfigFiles {
		args = append(args, "--config", file)
	}
	if settings.Config != "" {
		file := filepath.Clean(log.Name() + ".yaml")
		if err := os.WriteFile(file, []byte(settings.Config), 0o600); err != nil {
			return nil, err
		}
		args = append(args, "--config", file)
	}
	cmd := exec.CommandContext(context.Background(), settings.Binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = settings.Dir, append(os.Environ(), settings.Env...), log, log
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w (run `make build` first)", err)
	}
	p := &Process{cmd: cmd, logPath: log.Name(), exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Stop reports the exit status.
		close(p.exited)
	}()
	if err := p.waitUntilListening(settings.Address); err != nil {
		p.Kill()
		return nil, fmt.Errorf("%w:\n%s", err, p.ReadLog())
	}
	return p, nil
}

func (p *Process) waitUntilListening(address string) error {
	ctx, cancel := context.WithTimeout(context.Background(), processTimeout)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return conn.Close()
		}
		select {
		case <-p.exited:
			return errors.New("the collector exited")
		case <-ctx.Done():
			return fmt.Errorf("the collector does not listen on %s", address)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Stop asks the collector to shut down and waits for it. It may be called more than once.
func (p *Process) Stop() error {
	_ = p.cmd.Process.Signal(os.Interrupt) // It may have exited already.
	select {
	case <-p.exited:
	case <-time.After(processTimeout):
		p.Kill()
	}
	if !p.cmd.ProcessState.Success() {
		return fmt.Errorf("the collector ended with %s:\n%s", p.cmd.ProcessState, p.ReadLog())
	}
	return nil
}

// Kill sends the collector SIGKILL, and waits for it.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.exited
}

// GetPID returns the process ID.
func (p *Process) GetPID() int { return p.cmd.Process.Pid }

// ReadLog returns the collector's output so far.
func (p *Process) ReadLog() string {
	text, err := os.ReadFile(p.logPath)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Ports are allocated sequentially below the ephemeral range, so that a port stays free until its
// collector has started, and during a restart.
const lowestPort, portCount = 10000, 20000

var (
	portOffset = rand.Int64N(portCount)
	portsTried atomic.Int64
)

// FindFreeAddress returns a loopback host:port that nothing listens on.
func FindFreeAddress() string {
	for range portCount {
		port := lowestPort + (portOffset+portsTried.Add(1))%portCount
		address := net.JoinHostPort("127.0.0.1", strconv.FormatInt(port, 10))
		listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
		if err == nil && listener.Close() == nil {
			return address
		}
	}
	panic("no loopback port is free")
}
