package source

// File is one decoded input.
type File struct {
	// Path is the name shown to the user, with forward slashes.
	Path string
	// Abs is the place on disk, empty for standard input and --url.
	Abs string
	// Raw holds the bytes as they were read.
	Raw []byte
	// Text is Raw as UTF-8, without a byte order mark. Spans index it.
	Text string
}

// Span returns a byte range of the file's text.
func (f *File) Span(start, end int) Span { return Span{File: f, Start: start, End: end} }
