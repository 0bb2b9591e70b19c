package secret

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
)

// Handler returns a handler that redacts messages and attributes and passes them to next.
func (r *Redactor) Handler(next slog.Handler) slog.Handler { return handler{redactor: r, next: next} }

type handler struct {
	redactor *Redactor
	next     slog.Handler
	// scopes are applied for each record, since an attribute may become a secret after With.
	scopes []scope
}

type scope struct {
	group string
	attrs []slog.Attr
}

func (h handler) Enabled(ctx context.Context, level slog.Level) bool {
	return h.next.Enabled(ctx, level)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler { return h.with(scope{attrs: attrs}) }

func (h handler) WithGroup(name string) slog.Handler { return h.with(scope{group: name}) }

func (h handler) with(s scope) handler {
	h.scopes = append(slices.Clip(h.scopes), s)
	return h
}

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	next := h.next
	for _, s := range h.scopes {
		if s.group != "" {
			next = next.WithGroup(s.group)
		} else {
			next = next.WithAttrs(h.redactAll(s.attrs))
		}
	}
	if h.redactor.matcher() == nil {
		return next.Handle(ctx, record)
	}
	clean := slog.NewRecord(record.Time, record.Level, h.redactor.Text(record.Message), record.PC)
	clean.AddAttrs(h.redactAll(slices.Collect(record.Attrs))...)
	return next.Handle(ctx, clean)
}

func (h handler) redactAll(attrs []slog.Attr) []slog.Attr {
	clean := make([]slog.Attr, len(attrs))
	for i, attr := range attrs {
		clean[i] = slog.Attr{Key: attr.Key, Value: h.redact(attr.Value.Resolve())}
	}
	return clean
}

func (h handler) redact(value slog.Value) slog.Value {
	// A handler may write a value as JSON or as text, and each shows fields that the other hides.
	var forms []string
	switch value.Kind() {
	case slog.KindGroup:
		return slog.GroupValue(h.redactAll(value.Group())...)
	case slog.KindAny:
		encoded, _ := json.Marshal(value.Any()) // What cannot be encoded is not written that way either.
		forms = []string{fmt.Sprintf("%s", value.Any()), fmt.Sprintf("%+v", value.Any()), string(encoded)}
	default:
		forms = []string{value.String()}
	}
	for _, form := range forms {
		if clean := h.redactor.Text(form); clean != form {
			return slog.StringValue(clean)
		}
	}
	return value
}
