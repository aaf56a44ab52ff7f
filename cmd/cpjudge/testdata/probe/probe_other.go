//go:build !linux

package main

import "errors"

func tryOnLinux(string, []string) error { return errors.ErrUnsupported }
