//go:build !unix

package fix

import (
	"io/fs"
	"os"
)

// copyOwner leaves the new file the rights that it inherits from its folder.
func copyOwner(*os.File, fs.FileInfo) error { return nil }

func mayWrite(string) bool { return true }
