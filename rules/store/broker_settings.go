package store

import (
	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

func peerPlaces(peers []*model.Broker) []lint.Related {
	var related []lint.Related
	for _, peer := range peers {
		related = append(related, lint.Related{At: peer.Store().At, Message: "the same store"})
	}
	return related
}
