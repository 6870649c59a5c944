// Package conformance holds the bundled runtime to real ActiveMQ. Its tests run
// each case on the bundled engine and compare with what real ActiveMQ did: as
// recorded in testdata, or live when MQLINT_ACTIVEMQ names a folder of jars.
package conformance
