import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.transport.InactivityMonitor;
import org.apache.activemq.transport.failover.FailoverTransport;

/**
 * Probes for the URL in an example's jndi.properties. They name no JMS type, so
 * that they compile with javax.jms and with jakarta.jms.
 */
public class Links {
    public static String connect(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            stage.startAll();
            return bounded(() -> {
                stage.connect();
                return "connects";
            });
        }
    }

    public static String startWithoutBroker(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            return bounded(() -> stage.connect().getBrokerName());
        }
    }

    public static String sendWithoutBroker(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            BrokerService broker = stage.start(0);
            var session = stage.connect().createSession(false, 1);
            var producer = session.createProducer(session.createQueue("orders"));
            broker.stop();
            return bounded(() -> {
                Thread.sleep(200);
                producer.send(session.createMessage());
                return "sent";
            });
        }
    }

    public static String loseFirstBroker(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            BrokerService first = stage.start(0);
            stage.start(1);
            ActiveMQConnection connection = stage.connect();
            first.stop();
            return stage.whereAfterMoving(connection, "broker0");
        }
    }

    public static Object attemptsInASecond(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            FailoverTransport failover = stage.create().getTransport().narrow(FailoverTransport.class);
            Thread.sleep(1000);
            var failures = FailoverTransport.class.getDeclaredField("connectFailures");
            failures.setAccessible(true);
            return failures.get(failover);
        }
    }

    public static String firstBrokerComesLate(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            stage.start(1);
            ActiveMQConnection connection = stage.connect();
            stage.start(0);
            return stage.whereAfterMoving(connection, "broker1");
        }
    }

    public static long clientsOfSecondBroker(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            stage.start(0);
            stage.start(1);
            int clients = 0;
            for (int i = 0; i < 20; i++) {
                clients += "broker1".equals(stage.connect().getBrokerName()) ? 1 : 0;
            }
            return clients;
        }
    }

    public static String settle(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            stage.startAll();
            return stage.whereAfterMoving(stage.connect(), "broker0");
        }
    }

    public static long inactivityLimit(Path folder) throws Exception {
        try (Stage stage = new Stage(folder)) {
            stage.startAll();
            return stage.connect().getTransport().narrow(InactivityMonitor.class).getReadCheckTime();
        }
    }

    private static String bounded(Callable<String> step) throws Exception {
        FutureTask<String> task = new FutureTask<>(step);
        new Thread(task).start();
        try {
            return task.get(4, TimeUnit.SECONDS);
        } catch (TimeoutException stillWaiting) {
            return "hangs";
        }
    }

    /** The brokers and connections of one probe. */
    private static class Stage implements AutoCloseable {
        private final Path folder;
        private final String url;
        private final List<String> addresses;
        private final List<AutoCloseable> running = new java.util.concurrent.CopyOnWriteArrayList<>();

        Stage(Path folder) throws Exception {
            Properties jndi = new Properties();
            try (var text = Files.newBufferedReader(folder.resolve("jndi.properties"))) {
                jndi.load(text);
            }
            this.folder = folder;
            url = jndi.getProperty("java.naming.provider.url");
            addresses = Pattern.compile("tcp://127\\.0\\.0\\.1:\\d+").matcher(url).results().map(r -> r.group()).distinct().toList();
        }

        /** Starts the example's own broker, or else one on each address of the URL. */
        void startAll() throws Exception {
            if (Files.exists(folder.resolve("mq.xml"))) {
                running.add(Claims.load(folder));
                return;
            }
            for (int i = 0; i < addresses.size(); i++) {
                start(i);
            }
        }

        BrokerService start(int position) throws Exception {
            BrokerService broker = new BrokerService();
            broker.setBrokerName("broker" + position);
            broker.setPersistent(false);
            broker.setUseJmx(false);
            broker.setUseShutdownHook(false);
            broker.addConnector(addresses.get(position));
            broker.start();
            running.add(broker::stop);
            return broker;
        }

        ActiveMQConnection create() throws Exception {
            var connection = (ActiveMQConnection) new ActiveMQConnectionFactory(url).createConnection();
            // Closing the connection would wait for the step that hangs.
            running.add(0, connection.getTransport()::stop);
            return connection;
        }

        ActiveMQConnection connect() throws Exception {
            ActiveMQConnection connection = create();
            connection.start();
            return connection;
        }

        /** Asks the transport, since a connection may keep the old broker's name after it has moved. */
        String whereAfterMoving(ActiveMQConnection connection, String from) throws Exception {
            FailoverTransport failover = connection.getTransport().narrow(FailoverTransport.class);
            String now = from;
            for (int i = 0; i < 80 && now.equals(from) && !connection.isTransportFailed(); i++) {
                Thread.sleep(50);
                var address = failover.getConnectedTransportURI();
                now = address == null ? from : "broker" + addresses.indexOf(address.toString());
            }
            return connection.isTransportFailed() ? "dead" : "on " + now;
        }

        @Override
        public void close() throws Exception {
            for (AutoCloseable part : running) {
                part.close();
            }
        }
    }
}
