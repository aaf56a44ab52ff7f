package importer

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/statement"
)

const (
	fetchTime   = 20 * time.Second
	maxPageSize = 8 * units.MiB

	useBrowser = "save the page from your browser and import the file, " +
		"or use 'cpjudge listen' with Competitive Companion"
)

var (
	webAddress = lazy.Regexp(`(?i)^https?://`)
	botCheck   = lazy.Regexp(`(?i)<title>\s*(?:just a moment|attention required|verification)|captcha|cf-chl|` +
		`(?:checking your browser|browser is being checked|verify (?:that )?you are (?:a )?human)`)
	passwordField = lazy.Regexp(`(?i)<input[^>]*type=["']?password`)
	loginPath     = lazy.Regexp(`(?i)/(?:log-?in|sign-?in|enter)\b`)
)

// readURL imports the page at an address, with one request and the redirections that it leads to.
func readURL(ctx context.Context, address string) (*Draft, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("not a web address: %w", errors.Unwrap(err))
	}
	u.User = nil // a password must reach neither a message nor the problem file
	src := source{name: u.String(), url: u.String()}
	response, err := fetch(ctx, address, &src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.name, err)
	}
	obstacle := "the site answered " + fmt.Sprint(response.status, " ", http.StatusText(response.status))
	if response.status == http.StatusOK {
		d, err := src.read(ctx)
		if !errors.Is(err, statement.ErrNoExamples) {
			return d, err
		}
		obstacle = "the page has no examples, perhaps because scripts fill it in"
	}
	// A problem's own page may have a captcha or a login form too, so these only explain a failure.
	switch {
	case response.status == http.StatusNotFound:
		return nil, fmt.Errorf("%s: %s", src.name, obstacle)
	case loginPath().MatchString(response.path) || response.status == http.StatusUnauthorized ||
		passwordField().Match(src.data):
		obstacle = "the site asks for a login"
	case botCheck().Match(src.data):
		obstacle = fmt.Sprintf("the site answered %d with a check for bots", response.status)
	}
	return nil, fmt.Errorf("%s: %s: %s", src.name, obstacle, useBrowser)
}

// An arrival is how a request ended, after any redirections.
type arrival struct {
	status int
	path   string
}

// fetch fills in the source, whatever the status.
func fetch(ctx context.Context, address string, into *source) (got arrival, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, fetchTime, fmt.Errorf("the page did not come within %v", fetchTime))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return got, err
	}
	request.Header.Set("User-Agent", "cpjudge")
	request.Header.Set("Accept-Language", "en")
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		got = arrival{response.StatusCode, response.Request.URL.Path}
		into.contentType = response.Header.Get("Content-Type")
		into.data, err = text.ReadAll(response.Body, "the page", maxPageSize)
	}
	if err != nil && ctx.Err() != nil {
		return got, context.Cause(ctx)
	}
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		return got, withAddress.Err
	}
	return got, err
}
