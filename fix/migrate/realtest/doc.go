// Package realtest holds the tests that start the result of a migration on real
// ActiveMQ Classic and real Artemis. They skip unless MQLINT_ACTIVEMQ and
// MQLINT_ARTEMIS name the folders that .ci/jars prints. MQLINT_CORPUS names a
// folder of projects to take in place of the examples.
package realtest
