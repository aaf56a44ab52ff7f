// Package observe holds what a caller wants to see of the engine's work. None of it can change a verdict.
//
// The Options travel in the call's context, as the hooks of net/http/httptrace do,
// so that they need not be part of the engine's released API.
package observe

import "context"

// Options say what to show and to report. The zero Options are the defaults.
type Options struct {
	// InputLines is how many lines of its input a failing case shows, or 0 for the default.
	InputLines int
	// WholeCases is how many cases of each verdict show their data and logs unclipped.
	WholeCases int
	// WholeSamples does the same for every sample, unless the program has written more than a person could read.
	WholeSamples bool
	// Watch, if set, is told of the local files that the generators and references are made from.
	Watch func(path string)
}

type key struct{}

// With returns a context under which the engine follows opts.
func With(ctx context.Context, opts Options) context.Context {
	return context.WithValue(ctx, key{}, opts)
}

// From returns the Options of a call.
func From(ctx context.Context) Options {
	opts, _ := ctx.Value(key{}).(Options)
	return opts
}
