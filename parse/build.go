package parse

import (
	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/model"
)

func (r *resolver) factsOf(module *model.Module) *model.Facts {
	if facts := r.facts[module]; facts != nil {
		return facts
	}
	return &model.Facts{Release: model.Release{Version: r.options.Target}}
}

func (r *resolver) describeModules() {
	r.facts = map[*model.Module]*model.Facts{}
	r.describeCode(func(module *model.Module) *model.Facts {
		r.facts[module] = r.factsOf(module)
		return r.facts[module]
	})
}

func (r *resolver) releaseOf(f *scan.File) model.Release { return r.factsOf(f.Module).Release }
