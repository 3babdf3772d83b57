// Package browser lets tests look at a local page in Chromium, through its DevTools protocol.
package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/svmlab/svmlab/internal/testenv"
)

// patience is how long a browser may live.
const patience = 5 * time.Minute

// Params are the parameters of a call.
type Params = map[string]any

// Tab is the one tab of a browser. A failure of any method ends the test that is given to it.
type Tab struct {
	// Faults are the scripts' errors and what the page asked the network for, since it was opened.
	Faults []string

	requests   *os.File
	replies    *bufio.Reader
	session    string
	calls      int
	loaded     bool
	downloaded string // the name of the last file saved
}

// Start starts a browser that ends with the test, or skips the test if Chromium is absent.
func Start(t testing.TB) *Tab {
	t.Helper()
	program := testenv.Program(t, "chromium")
	profile, errProfile := os.MkdirTemp("", "chromium")
	theirInput, requests, errInput := os.Pipe()
	replies, theirOutput, errOutput := os.Pipe()
	check(t, errors.Join(errProfile, errInput, errOutput))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	chromium := exec.CommandContext(ctx, program, append(args, "about:blank")...)
	chromium.ExtraFiles = []*os.File{theirInput, theirOutput}
	t.Cleanup(func() {
		_ = requests.Close() // which tells it to quit
		_ = chromium.Wait()
		cancel()
		_ = errors.Join(replies.Close(), os.RemoveAll(profile))
	})
	check(t, errors.Join(chromium.Start(), theirInput.Close(), theirOutput.Close()))

	tab := &Tab{requests: requests, replies: bufio.NewReader(replies)}
	var opened struct{ TargetID, SessionID string }
	tab.Call(t, "Target.createTarget", Params{"url": "about:blank"}, &opened)
	tab.Call(t, "Target.attachToTarget", Params{"targetId": opened.TargetID, "flatten": true}, &opened)
	tab.session = opened.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log"} {
		tab.Call(t, domain+".enable", nil, nil)
	}
	return tab
}

// Screen is how a page is shown.
type Screen struct {
	Width, Height      int
	Touch, Dark, Paper bool
}

// Open shows the file at path, and waits for it to load.
func (tab *Tab) Open(t testing.TB, path string, screen Screen) {
	t.Helper()
	path, err := filepath.Abs(path)
	check(t, err)
	size := Params{"width": screen.Width, "height": screen.Height, "deviceScaleFactor": 1, "mobile": false}
	tab.Call(t, "Emulation.setDeviceMetricsOverride", size, nil)
	tab.Call(t, "Emulation.setTouchEmulationEnabled", Params{"enabled": screen.Touch}, nil)
	media, scheme := "screen", "light"
	if screen.Paper {
		media = "print"
	}
	if screen.Dark {
		scheme = "dark"
	}
	features := []Params{{"name": "prefers-color-scheme", "value": scheme}}
	tab.Call(t, "Emulation.setEmulatedMedia", Params{"media": media, "features": features}, nil)
	tab.Faults, tab.loaded = nil, false
	tab.Call(t, "Page.navigate", Params{"url": (&url.URL{Scheme: "file", Path: path}).String()}, nil)
	for !tab.loaded {
		tab.receive(t)
	}
}

// Eval returns the value of a script as text, once it is settled. The script acts as a user's click does.
func (tab *Tab) Eval(t testing.TB, script string) string {
	t.Helper()
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	params := Params{"expression": "{" + script + "}", "returnByValue": true, "awaitPromise": true, "userGesture": true}
	tab.Call(t, "Runtime.evaluate", params, &reply)
	if reply.ExceptionDetails != nil {
		t.Fatalf("%s: %s", script, reply.ExceptionDetails)
	}
	var text string
	if json.Unmarshal(reply.Result.Value, &text) != nil {
		return string(reply.Result.Value)
	}
	return text
}

// Call calls a method of the protocol, and decodes its result into result unless that is nil.
func (tab *Tab) Call(t testing.TB, method string, params Params, result any) {
	t.Helper()
	tab.calls++
	request, err := json.Marshal(message{ID: tab.calls, Method: method, Params: params, Session: tab.session})
	check(t, err)
	_, err = tab.requests.Write(append(request, 0))
	check(t, err)
	reply := tab.receive(t)
	for reply.ID != tab.calls {
		reply = tab.receive(t)
	}
	if reply.Error != nil {
		t.Fatalf("%s: %s", method, reply.Error)
	}
	if result != nil {
		check(t, json.Unmarshal(reply.Result, result))
	}
}

// message is a call, its reply or an event. Each ends with a zero byte.
type message struct {
	ID      int             `json:"id"`
	Method  string          `json:"method"`
	Params  Params          `json:"params,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

func (tab *Tab) receive(t testing.TB) message {
	t.Helper()
	text, err := tab.replies.ReadBytes(0)
	check(t, err)
	var m message
	check(t, json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		tab.loaded = true
	case "Browser.downloadProgress":
		if m.Params["state"] != "inProgress" {
			tab.downloaded, _ = m.Params["guid"].(string)
		}
	case "Runtime.exceptionThrown", "Log.entryAdded":
		tab.Faults = append(tab.Faults, string(text))
	}
	return m
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("chromium: %v", err)
	}
}
