import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.AbstractLocker;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.LockableServiceSupport;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;
import org.h2.jdbcx.JdbcDataSource;

/**
 * Probes for database locks and for stores that are full or unsafe. H2 runs in
 * this process in the place of the examples' PostgreSQL. Periods and sizes are
 * scaled down from what the loaded broker has, so its real defaults count.
 */
public class StoreClaims {
    private static final ActiveMQQueue ORDERS = new ActiveMQQueue("orders");
    private static final long PATIENCE_SECONDS = 90;
    private static final int JOURNAL_FILE = 256 << 10, STORE_LIMIT = 1 << 20, MESSAGE = 64 << 10;
    private static final int THRICE_THE_LIMIT = 3 * STORE_LIMIT / MESSAGE;

    /** The brokers of one example, with their database. */
    public static final class Site implements AutoCloseable {
        private static Site current;

        private final Path folder;
        private final JdbcDataSource h2 = new JdbcDataSource();
        private final List<BrokerService> brokers = new ArrayList<>();
        private final AtomicInteger refusals = new AtomicInteger();
        private volatile boolean down;

        Site(Path folder) {
            this.folder = folder;
            h2.setURL("jdbc:h2:file:" + folder.resolve("database") + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=60000");
            current = this;
        }

        /** The examples' data source. H2 would reopen at once after a shutdown, so this keeps it down. */
        public static DataSource dataSource() {
            Site site = current;
            return (DataSource) Proxy.newProxyInstance(Site.class.getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, args) -> {
                if (site.down && method.getName().equals("getConnection")) {
                    site.refusals.incrementAndGet();
                    throw new SQLException("the database is down");
                }
                try {
                    return method.invoke(site.h2, args);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            });
        }

        /** Loads a broker without starting it. Without JMX, two of one name can share a JVM. */
        BrokerService load(String name) throws Exception {
            Path home = Files.createDirectories(folder.resolve(name));
            Path file = Files.writeString(home.resolve("activemq.xml"), Files.readString(folder.resolve(name + ".xml"))
                .replaceFirst("(?s)class=\"org.postgresql.*?</bean>", "class='StoreClaims\\$Site' factory-method='dataSource'/>")
                .replaceFirst("brokerName=", "start='false' useJmx='false' brokerName=")
                .replaceFirst("127.0.0.1:\\d+", "127.0.0.1:0"));
            BrokerService broker = Claims.load(home, file.toFile()).getBean(BrokerService.class);
            if (broker.getPersistenceAdapter() instanceof KahaDBPersistenceAdapter kaha) {
                kaha.setDirectory(home.resolve("kahadb").toFile());
            }
            brokers.add(broker);
            return broker;
        }

        long leaseEnd() throws SQLException {
            try (var connection = h2.getConnection(); var row = connection.createStatement().executeQuery("SELECT TIME FROM ACTIVEMQ_LOCK")) {
                row.next();
                return row.getLong(1);
            }
        }

        void stopDatabase() throws SQLException {
            down = true;
            try (var connection = h2.getConnection()) {
                connection.createStatement().execute("SHUTDOWN");
            }
        }

        @Override
        public void close() throws Exception {
            // A standby goes first, or it would take over.
            for (int i = brokers.size() - 1; i >= 0; i--) {
                brokers.get(i).stop();
            }
        }
    }

    /** Work that may never end, on a thread of its own. */
    private static final class Background extends FutureTask<String> {
        final Thread thread = new Thread(this);

        Background(Callable<String> work) {
            super(work);
            thread.start();
        }
    }

    private static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                throw new TimeoutException("waited in vain until " + what);
            }
            Thread.sleep(20);
        }
    }

    private static boolean isIn(StackTraceElement[] stack, String method) {
        return Arrays.stream(stack).anyMatch(frame -> (frame.getClassName() + "." + frame.getMethodName()).endsWith(method));
    }

    private static BrokerService withFasterLock(BrokerService broker, int factor) throws Exception {
        var store = (LockableServiceSupport) broker.getPersistenceAdapter();
        var locker = (AbstractLocker) store.getLocker();
        store.setLockKeepAlivePeriod(store.getLockKeepAlivePeriod() / factor);
        locker.setLockAcquireSleepInterval(locker.getLockAcquireSleepInterval() / factor);
        return broker;
    }

    /** Starts the standby, and returns when it has the lease or sleeps until its next try. */
    private static Background tryForLease(BrokerService standby) throws Exception {
        var start = new Background(() -> {
            standby.start();
            return "started";
        });
        await("the standby starts or is refused", () -> {
            var stack = start.thread.getStackTrace();
            return start.isDone() || isIn(stack, "LeaseDatabaseLocker.doStart") && isIn(stack, "TimeUnit.sleep");
        });
        return start;
    }

    /** Only a master accepts a connection. */
    private static String bothServe(BrokerService master, BrokerService standby) throws Exception {
        send(master, 0);
        send(standby, 0);
        return "both are master";
    }

    private static String fateOf(BrokerService master, Site site) throws Exception {
        long end = site.leaseEnd();
        await("the master stops or renews", () -> master.isStopping() || site.leaseEnd() > end);
        return master.isStopping() ? "the master stops" : send(master, 1);
    }

    /** A standby like the master tries once the master's first lease has ended. */
    public static String standbyAfterFirstLease(Path folder) throws Exception {
        Files.writeString(folder.resolve("b.xml"), Files.readString(folder.resolve("a.xml")).replace("brokerName=\"a\"", "brokerName=\"b\""));
        try (var site = new Site(folder)) {
            // No faster than this: a renewal may be 2.5 s late on a busy machine.
            BrokerService master = withFasterLock(site.load("a"), 2), standby = withFasterLock(site.load("b"), 2);
            master.start();
            long end = site.leaseEnd();
            await("the first lease ends", () -> System.currentTimeMillis() > end);
            var start = tryForLease(standby);
            if (start.cancel(true)) {
                return "the standby waits";
            }
            start.get();
            return bothServe(master, standby);
        }
    }

    /** Stops a standby that is waiting. The master renews more often, and its lease keeps its length. */
    public static String standbyStopped(Path folder) throws Exception {
        try (var site = new Site(folder)) {
            BrokerService master = site.load("master"), standby = site.load("slave");
            var store = (LockableServiceSupport) master.getPersistenceAdapter();
            store.setLockKeepAlivePeriod(store.getLockKeepAlivePeriod() / 20);
            master.start();
            var start = tryForLease(standby);
            if (start.isDone()) {
                return "the standby " + start.get();
            }
            standby.stop();
            start.cancel(true);
            return fateOf(master, site);
        }
    }

    /** Holds up the master's renewals, as a long pause would, until the standby has taken over. */
    public static String masterPaused(Path folder) throws Exception {
        try (var site = new Site(folder)) {
            BrokerService master = withFasterLock(site.load("master"), 20), standby = withFasterLock(site.load("slave"), 20);
            var timer = new ScheduledThreadPoolExecutor(1);
            var pause = new CountDownLatch(1);
            timer.submit(() -> pause.await(PATIENCE_SECONDS, TimeUnit.SECONDS));
            ((LockableServiceSupport) master.getPersistenceAdapter()).setScheduledThreadPoolExecutor(timer);
            master.start();
            standby.start();
            pause.countDown();
            // The pause and the store's first cleanup are two of the timer's tasks.
            await("the master stops or has renewed twice", () -> master.isStopping() || timer.getCompletedTaskCount() >= 4);
            return master.isStopping() ? "the master stops" : bothServe(master, standby);
        }
    }

    /** The database stays down until the master has missed it. */
    public static String databaseRestart(Path folder) throws Exception {
        try (var site = new Site(folder)) {
            BrokerService master = withFasterLock(site.load("a"), 20);
            master.start();
            site.stopDatabase();
            await("the master misses the database", () -> master.isStopping() || site.refusals.get() >= 2);
            site.down = false;
            return fateOf(master, site);
        }
    }

    private static String send(BrokerService broker, int count) throws Exception {
        var factory = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + port(broker) + "?jms.closeTimeout=200");
        try (var connection = factory.createConnection()) {
            var session = connection.createSession(false, 1);
            var producer = session.createProducer(ORDERS);
            for (int i = 0; i < count; i++) {
                producer.send(session.createTextMessage("x".repeat(MESSAGE)));
            }
        }
        return "sent";
    }

    private static int port(BrokerService broker) throws Exception {
        return broker.getTransportConnectors().get(0).getServer().getSocketAddress().getPort();
    }

    private static BrokerService withSmallJournal(BrokerService broker) throws Exception {
        if (broker.getPersistenceAdapter() instanceof KahaDBPersistenceAdapter kaha) {
            kaha.setJournalMaxFileLength(JOURNAL_FILE);
        }
        return broker;
    }

    /** Sends thrice what the store may hold, and returns when that has ended or flow control holds it. */
    private static Background overfill(BrokerService broker) throws Exception {
        broker.getSystemUsage().getStoreUsage().setLimit(STORE_LIMIT);
        withSmallJournal(broker).start();
        var sending = new Background(() -> send(broker, THRICE_THE_LIMIT));
        String transport = "@" + port(broker);
        await("the sends end or block", () -> sending.isDone() || Thread.getAllStackTraces().entrySet().stream()
            .anyMatch(e -> e.getKey().getName().endsWith(transport) && isIn(e.getValue(), "BaseDestination.waitForSpace")));
        return sending;
    }

    private static String makeRoom(BrokerService broker, Background sending) throws Exception {
        broker.getSystemUsage().getStoreUsage().setLimit(100L * STORE_LIMIT);
        return sending.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    public static String beyondStoreLimit(Path folder) throws Exception {
        try (var site = new Site(folder)) {
            BrokerService broker = site.load("a");
            var sending = overfill(broker);
            if (sending.isDone()) {
                return sending.get() + " with the store at " + broker.getSystemUsage().getStoreUsage().getPercentUsage() + "%";
            }
            return "blocked, then " + makeRoom(broker, sending);
        }
    }

    /** Scales 30 s down to 0.5 s, and watches a send that has no timeout for four times as long. */
    public static String sendToFullStore(Path folder) throws Exception {
        try (var site = new Site(folder)) {
            BrokerService broker = site.load("a");
            long timeout = broker.getSystemUsage().getSendFailIfNoSpaceAfterTimeout() / 60;
            broker.getSystemUsage().setSendFailIfNoSpaceAfterTimeout(timeout);
            var sending = overfill(broker);
            try {
                return sending.get(timeout > 0 ? PATIENCE_SECONDS : 2, TimeUnit.SECONDS);
            } catch (TimeoutException stillWaiting) {
                return "blocked, then " + makeRoom(broker, sending);
            }
        }
    }

    /** Has the JVM record each time that the journal's writer forces it to disk. */
    public static String journalSyncs(Path folder) throws Exception {
        Path events = folder.resolve("events.jfr");
        try (var site = new Site(folder); var recording = new Recording()) {
            BrokerService broker = site.load("a");
            broker.start();
            recording.enable("jdk.FileForce").withThreshold(Duration.ZERO).withStackTrace();
            recording.start();
            send(broker, 10);
            recording.stop();
            recording.dump(events);
        }
        long syncs = RecordingFile.readAllEvents(events).stream().filter(e -> e.getStackTrace() != null && e.getStackTrace().getFrames()
            .stream().anyMatch(frame -> frame.getMethod().getType().getName().endsWith("DataFileAppender"))).count();
        return syncs >= 10 ? "each send is forced" : syncs + " forced";
    }

    /** Puts ignoreMissingJournalfiles in the place of the unsafe strategy, and restarts without one file. */
    public static String missingJournalFile(Path folder) throws Exception {
        Path example = folder.resolve("a.xml");
        Files.writeString(example, Files.readString(example).replace("journalDiskSyncStrategy=\"never\"", "ignoreMissingJournalfiles='true'"));
        int sent = 20;
        try (var site = new Site(folder)) {
            BrokerService first = withSmallJournal(site.load("a"));
            first.start();
            send(first, sent);
            Path journal = first.getPersistenceAdapter().getDirectory().toPath().resolve("db-2.log");
            first.stop();
            Files.delete(journal);
            BrokerService second = withSmallJournal(site.load("a"));
            second.start();
            return second.getDestination(ORDERS).getMessageStore().getMessageCount() < sent ? "starts with messages lost" : "starts with all";
        }
    }
}
