package jars

import (
	"slices"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

var poolEvictsActive = &lint.Rule{
	ID:       "pool-evicts-active",
	Summary:  "the pool's background check closes connections that are in use",
	Severity: lint.Warning,
	Why: "A JMS pool shares its connections, so the underlying commons-pool regards all of them as idle. When a check interval is " +
		"set, the evictor closes any connection that `createConnection` has not handed out for 30 minutes, whatever the idle " +
		"timeout. A listener that holds the connection loses its sessions, and open transactions are rolled back.\n\n" +
		"This affects ActiveMQ's own pool (`timeBetweenExpirationCheckMillis`), and pooled-jms (`connectionCheckInterval`) before " +
		"1.2.5, 2.0.7 and 3.1.4. Spring Boot (`pool.time-between-expiration-check`) brings an affected pooled-jms before 2.7.17 and " +
		"3.1.5.\n\n" +
		"The rule is silent when the pool's known users all take a connection for each operation, as a `JmsTemplate` does, and when " +
		"the version of pooled-jms is not known.",
	Basis: "PooledConnectionFactory and JmsPoolConnectionFactory.initConnectionsPool, commons-pool's DefaultEvictionPolicy",
	Run: func(p *lint.Pass) {
		for _, pool := range p.Model.PoolsWithBoots() {
			interval := pool.CheckInterval()
			if !interval.IsSet() || interval.IntOr(0) <= 0 || !mayHoldConnections(p.Model, pool) {
				continue
			}
			finding := lint.Finding{Message: "this check also closes a connection that is in use, once the pool has not handed it out for 30 minutes; "}
			if !pool.IsPooledJMS() {
				finding.Message += "remove the interval, or keep long-lived consumers off this pool"
			} else if jar, faulty := p.Model.Facts(pool.Module).PooledJMSEvictsInUse(); faulty {
				finding.Message += "remove the interval, or use pooled-jms 1.2.5, 2.0.7, 3.1.4 or later"
				finding.Related = []lint.Related{{At: jar.At, Message: "an earlier release"}}
			} else {
				continue
			}
			finding.At = interval.Span()
			p.Report(finding)
		}
	},
}

// mayHoldConnections is also true of a pool whose users were not seen.
func mayHoldConnections(m *model.Model, pool *model.Wrapper) bool {
	seen := slices.ContainsFunc(m.Clients(), func(c *model.Client) bool { return c.Through(pool) })
	return !seen || slices.ContainsFunc(m.Consumers, func(c *model.Consumer) bool { return c.Through(pool) && c.KeepsConsumer() })
}
