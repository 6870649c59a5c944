// Command mqlint checks and fixes Apache ActiveMQ configuration.
package main

import (
	"os"

	"github.com/mqlint/mqlint/internal/cli"
)

func main() { os.Exit(cli.Main()) }
