package importer

import (
	"context"

	"cpjudge/judge/internal/format/companion"
)

// AnyCompanionPort asks Listen for the first free one of the extension's own ports.
const AnyCompanionPort = companion.AnyPort

// Listen stores each problem that Competitive Companion sends in dir, until
// ctx is done. It tells say what happens, one call at a time.
func Listen(ctx context.Context, port int, dir string, say func(message string)) error {
	return ListenAndThen(ctx, port, dir, say, func(string) {})
}

// ListenAndThen is Listen that calls stored with the path of each problem that has come, one call at a time.
func ListenAndThen(ctx context.Context, port int, dir string, say, stored func(string)) error {
	return companion.Listen(ctx, port, dir, say, stored)
}
