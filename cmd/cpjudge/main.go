// Command cpjudge is a competitive-programming judge for your own machine.
// The commands are in package judge/cli, and the manual is in the folder docs.
package main

import (
	"embed"
	"os"

	"cpjudge/judge/cli"
)

//go:embed docs/*.md
var manual embed.FS

func main() { os.Exit(cli.Main(manual)) }
