package agent

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/prompt"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	maxRetries = 6
	// maxDialRetries is lower, since a server that is not there is usually a wrong address.
	maxDialRetries = 1
	maxRetryWait   = 5 * time.Minute
)

// request gets the model's next reply. It retries by itself, because the SDKs' waits cannot be cancelled.
func (r *run) request(ctx context.Context) (*reply, error) {
	for retries := 0; ; {
		r.history.trim()
		next, err := r.model.complete(ctx, &r.history)
		if err == nil || ctx.Err() != nil {
			return next, err
		}
		refusal, answered := errors.AsType[*rejection](err)
		if answered && r.accommodate(refusal) {
			continue
		}
		wait, worthIt := retryWait(err, retries)
		if !worthIt {
			return nil, r.explain(err)
		}
		retries++
		r.say("%s Trying again in %s.", r.explain(err).Message, wait.Round(100*time.Millisecond))
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// accommodate changes the request so that the server may take it. Each change can be made only so often.
func (r *run) accommodate(refusal *rejection) bool {
	switch {
	case refusal.status == http.StatusTooManyRequests || refusal.status == http.StatusUnauthorized:
		return false
	case r.model.adapt(&r.history, refusal):
		return true
	case refusal.tooLong():
		if !r.history.shrink() {
			return false
		}
		r.say("The conversation is too long for the model, so older parts are dropped.")
		return true
	case (refusal.mentions("image", "multimodal", "multi-modal") || refusal.status == http.StatusBadRequest) && r.history.dropImages():
		r.say("The server rejected a request with images, so screenshots are left out.")
		return true
	}
	return false
}

func (r *rejection) tooLong() bool {
	return r.status == http.StatusRequestEntityTooLarge || r.status != http.StatusTooManyRequests &&
		r.mentions("prompt is too long", "input is too long", "context_length", "context length", "context window", "context size", "context limit", "maximum model length")
}

// noSuchRoute includes the status 200, with which some servers answer any address.
func (r *rejection) noSuchRoute() bool {
	return (r.status == http.StatusNotFound || r.status == http.StatusMethodNotAllowed || r.status == http.StatusOK) &&
		!strings.Contains(strings.ToLower(r.message), "model")
}

func retryWait(err error, retries int) (time.Duration, bool) {
	backoff := time.Second << retries
	backoff -= rand.N(backoff / 4)
	refusal, answered := errors.AsType[*rejection](err)
	if !answered {
		if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op != "dial" || isCutOff(err) {
			return backoff, retries < maxRetries
		}
		return backoff, retries < maxDialRetries
	}
	passing := refusal.status >= http.StatusInternalServerError || refusal.status == http.StatusTooManyRequests ||
		refusal.status == http.StatusRequestTimeout || refusal.status == http.StatusConflict
	if !passing || retries >= maxRetries || refusal.mentions("insufficient_quota") || refusal.header.Get("X-Should-Retry") == "false" {
		return 0, false
	}
	if asked, ok := retryAfter(refusal.header); ok {
		return asked, asked <= maxRetryWait
	}
	return backoff, true
}

func isCutOff(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func retryAfter(header http.Header) (time.Duration, bool) {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return max(wait, 0), true
	}
	if wait, err := time.ParseDuration(header.Get("Retry-After") + "s"); err == nil {
		return max(wait, 0), true
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	return max(time.Until(date), 0), err == nil
}

// explain words a failed request for the user, without the key or the whole address.
func (r *run) explain(err error) *protocol.Error {
	e := r.endpoint
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	said := strings.TrimRight(prompt.Shorten(prompt.OneLine(e.conceal(err.Error())), 500), ". ")
	refusal, answered := errors.AsType[*rejection](err)
	if !answered {
		return protocol.Errorf(ModelFailed, "%s did not answer: %s.", e.base.Host, said).
			WithHint("Check the base URL, and that the server is running.")
	}
	failure := protocol.Errorf(ModelFailed, "%s answered %d: %s.", e.base.Host, refusal.status, said)
	wait, mustWait := retryAfter(refusal.header)
	switch status := refusal.status; {
	case refusal.tooLong():
		r.unsendable = true
		return failure.WithHint("Shorten the task, or use a model with a longer context.")
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && e.key == "":
		return failure.WithHint("No key was sent. To use %s with this server, put its address in %s.", e.variable("API_KEY"), e.variable("BASE_URL"))
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return failure.WithHint("Check the key, and that it may use this model.")
	case status < http.StatusBadRequest:
		return protocol.Errorf(ModelFailed, "%s answered %d, but not with a model's reply: %s.", e.base.Host, status, said).
			WithHint("Check the provider and the base URL. Redirects are not followed.")
	case refusal.mentions("max_tokens"):
		return failure.WithHint("Lower --reply-tokens.")
	case status == http.StatusNotFound:
		return failure.WithHint("Check the model's id and the base URL. An OpenAI-compatible one usually ends in /v1.")
	case mustWait && wait > 0:
		return failure.WithHint("Try again in %s.", wait.Round(time.Second))
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return failure.WithHint("Try again later, or check the account's limits.")
	}
	return failure.WithHint("Check that the model can call tools.")
}
