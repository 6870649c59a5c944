package artemis

import (
	"path"
	"slices"

	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// The names that the launcher looks for.
const (
	BootstrapName = "bootstrap.xml"
	LoginsName    = "login.config"
)

// launchReader is one reading of the files beside a broker.xml.
type launchReader struct {
	Instance
	model.ArtemisLaunch
}

// LoneLaunch reads the files of an instance whose broker.xml was not seen. Given nil,
// it takes the bootstrap.xml of the Folder.
func (in Instance) LoneLaunch(bootstrap *xmldoc.Document) *model.ArtemisLaunch {
	if bootstrap == nil {
		bootstrap = in.bootstrap()
	}
	launch := in.readLaunch(bootstrap)
	return &launch
}

// launchOf leaves the Folder's files alone if they start another broker.xml.
func (in Instance) launchOf(b *model.ArtemisBroker) model.ArtemisLaunch {
	bootstrap := in.bootstrap()
	if in.Folder != nil && in.Document != nil && !in.isStartedBy(bootstrap) {
		in.Folder, bootstrap = nil, nil
	}
	launch := in.readLaunch(bootstrap)
	launch.Broker = b
	return launch
}

func (in Instance) bootstrap() *xmldoc.Document {
	if in.Folder == nil {
		return nil
	}
	if d := in.Folder.XML(BootstrapName); d != nil && d.Root != nil && d.Root.Name == "broker" {
		return d
	}
	return nil
}

func (in Instance) isStartedBy(bootstrap *xmldoc.Document) bool {
	var started *xmldoc.Document
	if bootstrap != nil {
		if server := child(bootstrap.Root, "server"); server != nil && server.Value("configuration") != "" {
			started = in.Folder.XML(path.Base(server.Value("configuration")))
		}
	}
	if started == nil {
		started = in.Folder.XML("broker.xml")
	}
	return started != nil && started.Root != nil && started.Root.NameAt == in.Document.Root.NameAt
}

func (in Instance) readLaunch(bootstrap *xmldoc.Document) model.ArtemisLaunch {
	r := &launchReader{Instance: in}
	if bootstrap != nil {
		r.readBootstrap(bootstrap.Root)
	} else if in.Folder != nil {
		r.missBootstrap()
	}
	r.readLoginConfig()
	r.readJAASKeys()
	r.readLoginFiles()
	return r.ArtemisLaunch
}

// missBootstrap allows for a file that is there but was not read, and so may say anything.
func (r *launchReader) missBootstrap() {
	text, found := r.Folder.Text(BootstrapName)
	if r.OwnManager = found; text.Outermost().Valid() && text.TrimSpace().Len() == 0 {
		r.count(text.Outermost().File)
		r.refuseBootstrap(text.Outermost(), "%s is empty", BootstrapName)
	}
}

func (r *launchReader) count(f *source.File) {
	if f != nil && !slices.Contains(r.Files, f) {
		r.Files = append(r.Files, f)
	}
}

// filledLater is what a launcher, a build, a template or a start script may replace.
var filledLater = lazy.MustCompile(`(?s)\$\{.*?\}|\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|\$\(?[A-Z][A-Z_]{2,}\)?|@[\w.-]+@|%[A-Z_]{3,}%|__[A-Z_]+__|#\{.*?\}`)

// Unfilled returns a text in which those parts are unknown. These files know no ${name:default}.
func Unfilled(text source.Text) source.Text {
	if !words.Any(text.String(), "$", "%", "@", "{{", "#{", "__") {
		return text
	}
	var b source.Builder
	from := 0
	for _, m := range filledLater.FindAllStringIndex(text.Masked(), -1) {
		b.Append(text.Slice(from, m[0]))
		b.Unknown(text.Slice(m[0], m[1]))
		from = m[1]
	}
	b.Append(text.From(from))
	return b.Text()
}

// unfilledValue is Unfilled for one value, which is also unknown if it looks like a mark for a script.
func unfilledValue(text source.Text) source.Text {
	if text = Unfilled(text); !text.Known() || settled(text) {
		return text
	}
	var b source.Builder
	b.Unknown(text)
	return b.Text()
}
