package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

// settingOrder is where a setting is applied among the object's others, or -1.
func settingOrder(o *model.Object, name string) int {
	return slices.IndexFunc(o.Properties, func(p model.Property) bool { return p.Name == name })
}

// copySettings returns written settings in a form that can be written again, or
// false when a copy would lose something, such as a placeholder.
func copySettings(properties []model.Property) ([]model.Setting, bool) {
	var settings []model.Setting
	for _, p := range properties {
		written := p.At.Text()
		if len(p.Items) > 0 || strings.Contains(written, "${") || strings.Contains(written, "#{") || p.At.HasBranches() ||
			len(p.Objects) == 0 && !p.Value.IsSet() {
			return nil, false
		}
		setting := model.Setting{Name: p.Name}
		if len(p.Objects) == 0 {
			setting.Value = p.Value.String()
		}
		for _, o := range p.Objects {
			if o.Name != "" && len(p.Objects) == 1 && !p.At.Contains(o.At) {
				setting.Ref = o.Name
				break
			}
			if o.Open || len(o.Args) > 0 || !p.At.Contains(o.At) || catalog.LookupClass(o.Class).Element() == "" {
				return nil, false
			}
			inner, ok := copySettings(o.Properties)
			if !ok {
				return nil, false
			}
			setting.Objects = append(setting.Objects, model.Draft{Class: o.Class, Settings: inner})
		}
		settings = append(settings, setting)
	}
	return settings, true
}

const mebibyte = 1 << 20

// sizeText writes a size in the largest of ActiveMQ's units that is exact.
func sizeText(bytes int64) string {
	for i, unit := range []string{"gb", "mb", "kb"} {
		if one := int64(1) << (30 - 10*i); bytes >= one && bytes%one == 0 {
			return fmt.Sprintf("%d %s", bytes/one, unit)
		}
	}
	return strconv.FormatInt(bytes, 10)
}

// writtenLimit returns a size that is written and above 0, which means no limit.
func writtenLimit(v model.Value) (int64, bool) {
	bytes, ok := v.Bytes()
	return bytes, ok && v.IsSet() && bytes > 0
}

// setInCode reports whether the broker's module has code that calls a setter.
func setInCode(m *model.Model, b *model.Broker, setter string) bool {
	_, found := m.Facts(b.Module).Code.Mentions(setter)
	return found
}

func peerLabels(peers []*model.Broker) string {
	var labels []string
	for _, peer := range peers {
		labels = append(labels, peer.Label)
	}
	return words.Some(labels, 3)
}

func peerPlaces(peers []*model.Broker) []lint.Related {
	var related []lint.Related
	for _, peer := range peers {
		related = append(related, lint.Related{At: peer.Store().At, Message: "the same store"})
	}
	return related
}
