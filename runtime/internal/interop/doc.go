// Package interop holds only tests: ActiveMQ's Java client against mqlint run,
// and the bundled client against real ActiveMQ. They are skipped unless
// MQLINT_ACTIVEMQ names a folder of jars.
package interop
