package git

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mqlint/mqlint/parse/source"
)

// repository is one work tree. Its methods take nil for no repository.
type repository struct {
	root string
	// commonDir is what all work trees of a repository share.
	commonDir  string
	ignoreCase bool
	// tracked is sorted, and read only once something is ignored.
	tracked func() ([]string, error)
}

func openRepository(root string) *repository {
	gitDir := filepath.Join(root, ".git")
	// In a submodule or a linked work tree, .git is a file that names the folder.
	if named, ok := strings.CutPrefix(readText(gitDir), "gitdir: "); ok {
		gitDir = resolve(root, named)
	}
	r := &repository{root: root, commonDir: resolve(gitDir, readText(filepath.Join(gitDir, "commondir")))}
	config := readText(filepath.Join(r.commonDir, "config"))
	r.ignoreCase = setting(config, "core", "ignorecase") == "true"
	hashSize := uint64(sha1Size)
	if setting(config, "extensions", "objectformat") == "sha256" {
		hashSize = sha256Size
	}
	r.tracked = sync.OnceValues(func() ([]string, error) {
		paths, err := readIndex(gitDir, hashSize)
		for i := range paths {
			paths[i] = r.fold(paths[i])
		}
		slices.Sort(paths)
		return paths, err
	})
	return r
}

// resolve starts from where dir really is, as ".." does.
func resolve(dir, written string) string {
	if written = strings.TrimRight(written, "\r\n"); filepath.IsAbs(written) {
		return written
	}
	resolved, _ := filepath.EvalSymlinks(dir)
	return filepath.Join(cmp.Or(resolved, dir), written)
}

// setting finds a value in the form in which git itself writes it.
func setting(config, section, key string) (value string) {
	inSection := false
	for line := range strings.Lines(strings.ToLower(config)) {
		name, rest, _ := strings.Cut(line, "=")
		if name = strings.TrimSpace(name); strings.HasPrefix(name, "[") {
			inSection = name == "["+section+"]"
		} else if inSection && name == key {
			value = strings.TrimSpace(rest)
		}
	}
	return value
}

func readIndex(gitDir string, hashSize uint64) ([]string, error) {
	read := func(name string) (index, error) {
		raw, err := source.ReadFile(filepath.Join(gitDir, name), maxIndexSize)
		if err != nil {
			return index{}, err
		}
		return parseIndex(raw, hashSize)
	}
	own, err := read("index")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // Nothing was added yet.
	}
	if err != nil || own.shared == "" {
		return own.paths, err
	}
	shared, err := read("sharedindex." + own.shared)
	if err != nil {
		return nil, err
	}
	return own.over(shared), nil
}

func (r *repository) fold(text string) string {
	if r != nil && r.ignoreCase {
		return strings.ToLower(text)
	}
	return text
}

// tracks reports whether a file or a submodule is in the index. If that cannot
// be read then any may be, and so nothing is ignored.
func (r *repository) tracks(abs string) bool {
	if r == nil {
		return false
	}
	paths, err := r.tracked()
	name := r.fold(below(r.root, abs))
	_, found := slices.BinarySearch(paths, name)
	// A sparse index has one entry, which ends in a slash, for a whole folder.
	for dir := path.Dir(name); !found && dir != "."; dir = path.Dir(dir) {
		_, found = slices.BinarySearch(paths, dir+"/")
	}
	return found || err != nil
}

func (r *repository) tracksBelow(dir string) bool {
	if r == nil {
		return false
	}
	paths, _ := r.tracked()
	prefix := r.fold(below(r.root, dir)) + "/"
	i, _ := slices.BinarySearch(paths, prefix)
	return i < len(paths) && strings.HasPrefix(paths[i], prefix)
}
