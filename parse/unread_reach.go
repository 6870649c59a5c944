package parse

import (
	"slices"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/unread"
	"github.com/mqlint/mqlint/parse/model"
)

// Factory reports whether the place may change a factory.
func (p *place) Factory(f *model.Factory) bool {
	return slices.Contains(p.objects, f.Object) || p.reachesFactory(p.reach, f)
}

func (p *place) reachesFactory(reach unread.Reach, f *model.Factory) bool {
	if reach.Has(unread.OwnFile) && p.feeds(f.Object) {
		return true
	}
	inKind := reach.Has(unread.EveryFactory) ||
		reach.Has(unread.SharedFactory) && (!p.resolution.code.Factories[f] || f.Name != "" || f.Open || f.At.File == p.file.File) ||
		reach.Has(unread.BootFactory) && f.OfBoot() ||
		reach.Has(unread.LooseURLs) && f.IsLoose() ||
		reach.Has(unread.LocalClients) && mayBeLocal(f.URL)
	return inKind && p.runsWith(f.Object)
}

func mayBeLocal(u *model.URL) bool {
	return u == nil || u.IsUnknown() || slices.ContainsFunc(u.Endpoints(), func(e *model.URL) bool {
		return e.Scheme == "vm" || e.IsLoopback() || e.ListensEverywhere() || !e.Host.Known()
	})
}

// Consumer reports whether the place may change a consumer's own settings.
func (p *place) Consumer(c *model.Consumer) bool {
	// A listener's container is a copy of its container factory, and has its settings.
	own := slices.ContainsFunc(p.objects, func(o *model.Object) bool {
		return o == c.Object || o != nil && len(o.Properties) > 0 && len(c.Properties) > 0 && o.Properties[0].Value.Key == c.Properties[0].Value.Key
	})
	return own || p.reachesConsumer(p.reach, c)
}

func (p *place) reachesConsumer(reach unread.Reach, c *model.Consumer) bool {
	inKind := reach.Has(unread.Containers) && (c.Polls() || c.IsSimpleContainer()) ||
		reach.Has(unread.BootListeners) && p.resolution.code.BootListeners[c]
	return reach.Has(unread.OwnFile) && p.feeds(c.Object) || inKind && p.runsWith(c.Object)
}

// Broker reports whether the place may change a Classic broker.
func (p *place) Broker(b *model.Broker) bool {
	return p.reach.Has(unread.OwnFile) && p.feeds(b.Object) || p.reach.Has(unread.Brokers) && p.runsWith(b.Object)
}

// ArtemisBroker reports whether the place may change an Artemis broker.
func (p *place) ArtemisBroker(b *model.ArtemisBroker) bool {
	return p.reach.Has(unread.OwnFile) && (b.At.File == p.file.File || slices.Contains(b.Files(), p.file.File))
}

// feeds reports whether the place's file defines an object or gives it a value.
func (p *place) feeds(o *model.Object) bool {
	in := newInputs()
	in.addObject(o)
	return in.used[p.file.File]
}

func (p *place) runsWith(o *model.Object) bool {
	if o.Module == nil || !o.At.Valid() {
		return false
	}
	if p.file.Test {
		f := p.resolver.tree.ByPath(o.At.File.Path)
		return f != nil && f.Test && f.Module == p.file.Module
	}
	return p.reach.Has(unread.Deployed) && scan.Within(p.file.Module.Dir, o.Module.Dir) || p.resolver.runTogether(p.file.Module, o.Module)
}

// doubtFactories makes unknown the settings that the place may set and no file that was read does.
// Of the factories that are not among the judged ones, only the URL counts.
func (p *place) doubtFactories(all, judged []*model.Factory) {
	type doubt struct {
		reach   unread.Reach
		setting string
	}
	done := map[doubt]bool{}
	apply := func(d doubt, change func(*model.Factory)) {
		if done[d] {
			return
		}
		done[d] = true
		factories := judged
		if d.setting == "" || d.setting == "brokerURL" {
			factories = all
		}
		for _, f := range factories {
			if p.reachesFactory(d.reach, f) {
				change(f)
			}
		}
	}
	for _, sign := range p.signs {
		if sign.AnySetting {
			apply(doubt{reach: sign.Reach}, (*model.Factory).DoubtAll)
		}
		for _, setting := range sign.Settings {
			apply(doubt{sign.Reach, setting}, func(f *model.Factory) { f.Doubt(setting, sign.At) })
		}
	}
}

// doubt does the same for consumers, brokers and Boot's applications.
func (p *place) doubt(w *resolution) {
	for i := 0; i < len(w.Consumers) && p.reach.Has(unread.BootListeners|unread.Containers); i++ {
		if c := w.Consumers[i]; p.reachesConsumer(p.reach&^unread.OwnFile, c) {
			c.Open, c.Failure = true, model.FailureUnknown
		}
	}
	for i := 0; i < len(w.Brokers) && p.reach.Has(unread.Brokers); i++ {
		if b := w.Brokers[i]; !w.doubted[b] && p.runsWith(b.Object) {
			b.Open, w.doubted[b] = true, true
			*b = *model.NewBroker(b.Object)
		}
	}
	for _, a := range w.Keys.Applications {
		if p.reach.Has(unread.BootFactory) && p.file.Kind != scan.Code && p.resolver.runTogether(p.file.Module, a.Module) {
			a.MayGetURL = true
		}
		a.MayOwnFactory = a.MayOwnFactory || a.Module == p.file.Module && p.file.Kind == scan.Build && p.reach.Has(unread.BootFactory)
	}
}
