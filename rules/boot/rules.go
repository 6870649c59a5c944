// Package boot holds the rules on Spring Boot.
package boot

import "github.com/mqlint/mqlint/lint"

// Rules are in the order in which they are listed.
var Rules = []*lint.Rule{
	bootEmbeddedFallback, bootPoolNoJar, bootDeadKey, bootKeysBypassed, bootURLOverridden, bootDurationUnit,
}
