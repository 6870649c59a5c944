// Package store holds the rules on persistence and high availability.
package store

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	storeDiscarded, storeBelowJournal, storeLimitInert, storeUnsafe, storeUnlocked, leaseExpires, leaseSameHolder,
	jdbcDefaultLocker,
}
