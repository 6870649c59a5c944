package rules

import (
	"fmt"
	"strconv"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/words"
)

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
