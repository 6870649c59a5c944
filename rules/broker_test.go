package rules_test

import (
	"strings"
	"testing"

	"github.com/mqlint/mqlint/lint"
)

func brokerHaving(attributes string, inside ...string) string {
	return strings.Replace(broker("a", inside...), "brokerName=", attributes+" brokerName=", 1)
}

func policyList(entries string) string {
	return "<destinationPolicy><policyMap><policyEntries>" + entries + "</policyEntries></policyMap></destinationPolicy>"
}

func withEntries(entries string) []string { return in(broker("a", policyList(entries))) }

func usageLimit(kind, attributes string) string {
	return "<systemUsage><systemUsage><" + kind + "><" + kind + " " + attributes + "/></" + kind + "></systemUsage></systemUsage>"
}

func kahaStore(attributes string) string {
	return "<persistenceAdapter><kahaDB " + attributes + "/></persistenceAdapter>"
}

func databaseStore(host, attributes, inside string) string {
	return `<persistenceAdapter><jdbcPersistenceAdapter ` + attributes + `><dataSource><bean xmlns="" class="x.Source" p:url="jdbc:mysql://` + host +
		`/mq"/></dataSource>` + inside + `</jdbcPersistenceAdapter></persistenceAdapter>`
}

func TestPolicyEntries(t *testing.T) {
	const wide = `<policyEntry queue=">" memoryLimit="5mb"/>`
	expectFiles(t, "policy-not-merged,policy-queue-and-topic,section-repeated", []fileCase{
		{"defaults", withEntries(`<policyEntry queue=">" producerFlowControl="true" maxPageSize="200"/><policyEntry queue="x" useCache="false"/>`), ""},
		{"other kind", withEntries(wide + `<policyEntry topic="x" useCache="false"/>`), ""},
		{"setting of the other kind", withEntries(`<policyEntry queue=">" topicPrefetch="1"/><policyEntry queue="x" useCache="false"/>`), ""},
		{"exemptions", withEntries(wide + `<policyEntry queue="x"/><policyEntry queue="DLQ.>" useCache="false"/>`), ""},
		{"unknown pattern", withEntries(wide + `<policyEntry queue="${q}" useCache="false"/>`), ""},
		{"other spelling", withEntries(`<policyEntry queue=">" inactiveTimoutBeforeGC="1"/><policyEntry queue="x" inactiveTimeoutBeforeGC="2"/>`), ""},
		{"by chance", withEntries(`<policyEntry queue="x.*" useCache="false"/><policyEntry queue="x.>" memoryLimit="5mb"/>`),
			"warning policy-not-merged ‹policyEntry› either may apply to queue x.*"},
		{"list loses", withEntries(`<policyEntry queue="z,x.a" useCache="false"/><policyEntry queue="x.>" memoryLimit="5mb"/>`),
			"warning policy-not-merged ‹policyEntry› this one is ignored for queue x.a"},
		{"star is narrower", withEntries(`<policyEntry queue="x.*" useCache="false"/><policyEntry queue=">" memoryLimit="5mb"/>`),
			"warning policy-not-merged ‹policyEntry› queue x.* does not get the wider entry's memoryLimit"},
		{"same pattern", withEntries(wide + `<policyEntry queue=">" useCache="false"/>`), "warning policy-not-merged ‹policyEntry› two entries"},
		{"neither", withEntries(`<policyEntry useCache="false"/>`), "error policy-queue-and-topic ‹policyEntry› will not start"},
		{"temporary", withEntries(`<policyEntry tempQueue="true"/>`), ""},
		{"default entry", in(broker("a", `<destinationPolicy><policyMap><defaultEntry><policyEntry useCache="false"/></defaultEntry></policyMap></destinationPolicy>`)), ""},
		{"empty section", in(broker("a", "<transportConnectors/>")), ""},
	})
}

func TestTemplateBranchesAreNoRepeat(t *testing.T) {
	text := "<beans>" + broker("a", "{% if fast %}", kahaStore(`directory="x"`), "{% else %}", kahaStore(`directory="y"`), "{% endif %}") + "</beans>"
	expect(t, openExample(t, []lint.Example{{Name: "activemq.xml", Text: text}}), []string{"section-repeated"})
}

func TestPatternsAndSelectors(t *testing.T) {
	listener := func(selector string) []string {
		return in(factory("A") + `<jms:listener-container><jms:listener destination="q" ref="x" selector="` + selector + `"/></jms:listener-container>`)
	}
	expectFiles(t, "wildcard-literal,selector-invalid", []fileCase{
		{"hash", withEntries(`<policyEntry topic="x.*, y.#"/>`), "warning wildcard-literal ‹y.#› whole segment"},
		{"name exists", in(broker("a", policyList(`<policyEntry queue="x*"/>`), `<destinations><queue physicalName="x*"/></destinations>`)), ""},
		{"other separator", in(broker("a", policyList(`<policyEntry queue="x/>"/>`), `<plugins><destinationPathSeparatorPlugin/></plugins>`)), ""},
		{"no parse", listener("x == 1"), "error selector-invalid ‹x == 1› refused"},
		{"bare word", listener("kind = ORDER"), "warning selector-invalid ‹ORDER› without quotes"},
		{"two properties", listener("region = homeRegion"), ""},
		{"unknown", listener("x = ${y}"), ""},
		{"other provider", in(broker("a") + `<jms:listener-container><jms:listener destination="q" ref="x" selector="x == 1"/></jms:listener-container>`), ""},
	})
}

func TestSizesAndLimits(t *testing.T) {
	const inMemory = `<pendingQueuePolicy><vmQueueCursor/></pendingQueuePolicy></policyEntry>`
	expectFiles(t, "size-bad-unit,memory-limit-mismatch,store-below-journal,gc-inert", []fileCase{
		{"valid sizes", withEntries(`<policyEntry queue="x" memoryLimit="64 M"/><policyEntry queue="y" memoryLimit="${m}"/>`), ""},
		{"terabyte", in(broker("a", usageLimit("storeUsage", `limit="1 tb"`))), "error size-bad-unit ‹1 tb› will not start"},
		{"plain bean", in(broker("a") + `<bean class="org.apache.activemq.usage.MemoryUsage" p:limit="64 mb"/>`), "error size-bad-unit ‹64 mb› without a unit"},
		{"no flow control", withEntries(`<policyEntry queue=">" memoryLimit="1mb" producerFlowControl="false">` + inMemory), ""},
		{"above the broker", in(broker("a", policyList(`<policyEntry queue=">" memoryLimit="1gb"/>`), usageLimit("memoryUsage", `limit="64mb"`))),
			"warning memory-limit-mismatch ‹1gb› only 64 mb"},
		{"heap unknown", in(broker("a", policyList(`<policyEntry queue=">" memoryLimit="1gb"/>`), usageLimit("memoryUsage", `percentOfJvmHeap="70"`))), ""},
		{"no limit", in(broker("a", usageLimit("storeUsage", `limit="0"`))), ""},
		{"small journal", in(broker("a", kahaStore(`journalMaxFileLength="1mb"`), usageLimit("storeUsage", `limit="20mb"`))), ""},
		{"temporary store", in(broker("a", usageLimit("tempUsage", `limit="20mb"`))), "warning store-below-journal ‹20mb› 32 mb"},
		{"unknown period", in(brokerHaving(`schedulePeriodForDestinationPurge="${p}"`, policyList(`<policyEntry queue=">" gcInactiveDestinations="true"/>`))), ""},
	})
	expectFiles(t, "producer-blocks-forever", []fileCase{
		{"client timeout", in(broker("a") + factory("A?jms.sendTimeout=5000")), ""},
		{"entry timeout", withEntries(`<policyEntry queue=">" sendFailIfNoSpace="true"/>`), ""},
		{"no flow control", withEntries(`<policyEntry queue=">" producerFlowControl="false"/>`), ""},
	})
}

func TestScheduledMessagesNeedTheScheduler(t *testing.T) {
	sender := lint.Example{Name: "Sender.java", Text: `import org.apache.activemq.ScheduledMessage;
		class Sender { String key = ScheduledMessage.AMQ_SCHEDULED_DELAY; }`}
	check := func(beans string, want ...string) {
		t.Helper()
		text := `<beans xmlns:amq="http://activemq.apache.org/schema/core">` + beans + factory("tcp://a:61616") + "</beans>"
		expect(t, openExample(t, []lint.Example{sender, {Name: "beans.xml", Text: text}}), []string{"feature-not-enabled"}, want...)
	}
	check(broker("a"), "warning feature-not-enabled ‹AMQ_SCHEDULED_DELAY› delivered at once")
	check(brokerHaving(`schedulerSupport="true"`))
	check("")
}

func TestStoresAndLocks(t *testing.T) {
	const lease, renewed = "<locker><lease-database-locker/></locker>", `lockKeepAlivePeriod="5000"`
	onOtherPort := func(text string) string { return strings.Replace(text, "61616", "61617", 1) }
	pair := func(store string) []string { return in(broker("a", store), broker("b", store)) }
	leasing := broker("a", databaseStore("db", renewed, lease))
	expectFiles(t, "store-discarded,store-unsafe,store-unlocked,lease-expires,lease-same-holder,jdbc-default-locker", []fileCase{
		{"no store", in(brokerHaving(`persistent="false" deleteAllMessagesOnStartup="true"`)), ""},
		{"memory store", in(brokerHaving(`persistent="false"`, "<persistenceAdapter><memoryPersistenceAdapter/></persistenceAdapter>")), ""},
		{"wiped", in(brokerHaving(`deleteAllMessagesOnStartup="true"`)), "error store-discarded ‹true› every start"},
		{"no syncs", in(broker("a", kahaStore(`enableJournalDiskSyncs="false"`))), "warning store-unsafe ‹false› not forced"},
		{"periodic", in(broker("a", kahaStore(`journalDiskSyncStrategy="periodic"`))), "warning store-unsafe ‹periodic› last 1 s"},
		{"single broker", in(broker("a", databaseStore("db", `useLock="false"`, ""))), ""},
		{"own disks", pair(kahaStore(`directory="/var/lib/activemq" useLock="false"`)), ""},
		{"own databases", pair(databaseStore("localhost", `useLock="false"`, "")), ""},
		{"own tables", in(broker("a", databaseStore("db", "", `<statements><statements tablePrefix="x"/></statements>`)), broker("b", databaseStore("db", "", ""))), ""},
		{"old spelling", pair(databaseStore("db", `useDatabaseLock="false"`, "")), "error store-unlocked ‹false› with b\nerror store-unlocked ‹false› with a"},
		{"no margin", in(broker("a", databaseStore("db", `lockKeepAlivePeriod="10000"`, lease))), "warning lease-expires ‹10000› as it ends"},
		{"other locker", in(broker("a", databaseStore("db", "", "<locker><database-locker/></locker>"))), ""},
		{"variants of one broker", in(leasing, leasing), ""},
		{"namesakes", in(leasing, onOtherPort(leasing)), "warning lease-same-holder ‹a› stopping the standby stops the master"},
		{"own holder", in(leasing, onOtherPort(strings.Replace(leasing, "-locker", `-locker leaseHolderId="x"`, 1))), ""},
	})
}

func TestStoreSafetySparesTestFolders(t *testing.T) {
	text := "<beans>" + brokerHaving(`deleteAllMessagesOnStartup="true"`, kahaStore(`enableJournalDiskSyncs="false"`)) + "</beans>"
	expect(t, openExample(t, []lint.Example{{Name: "src/test/resources/activemq.xml", Text: text}}), []string{"store-discarded", "store-unsafe"})
}
