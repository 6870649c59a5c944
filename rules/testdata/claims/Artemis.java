import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import javax.jms.Connection;
import javax.jms.JMSException;
import javax.jms.MessageConsumer;
import javax.jms.Session;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.SecurityConfiguration;
import org.apache.activemq.artemis.core.deployers.impl.FileConfigurationParser;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;
import org.apache.activemq.artemis.spi.core.security.jaas.InVMLoginModule;

/** Probes that run a broker.xml or a Core URL. */
public class Artemis {
    private static final String QUEUE = "orders.eu";
    private static int brokers;

    /** A running broker with the queue and a user "admin" in the role "admins". */
    private record Broker(ActiveMQServer server, String url) implements AutoCloseable {
        static Broker start(Configuration configuration) throws Exception {
            String url = "vm://" + ++brokers;
            configuration.addAcceptorConfiguration("vm", url).setPersistenceEnabled(false).setJMXManagementEnabled(false).setMessageExpiryScanPeriod(20)
                    .addQueueConfiguration(QueueConfiguration.of(QUEUE).setRoutingType(RoutingType.ANYCAST));
            SecurityConfiguration users = new SecurityConfiguration();
            users.addUser("admin", "admin");
            users.addRole("admin", "admins");
            ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration, null, new ActiveMQJAASSecurityManager(InVMLoginModule.class.getName(), users), false);
            server.start();
            return new Broker(server, url);
        }

        Connection connect(String user, String password) throws JMSException {
            Connection connection = new ActiveMQConnectionFactory(url).createConnection(user, password);
            connection.start();
            return connection;
        }

        long count(String queue) {
            return server.locateQueue(queue) == null ? 0 : server.locateQueue(queue).getMessageCount();
        }

        @Override
        public void close() throws Exception {
            server.stop();
        }
    }

    private static Configuration read(Path folder) throws Exception {
        System.setProperty("CLUSTER_PASSWORD", "chosen");
        try (InputStream xml = Files.newInputStream(folder.resolve("broker.xml"))) {
            FileConfigurationParser parser = new FileConfigurationParser();
            Configuration configuration = parser.parseMainConfig(xml);
            configuration.setBrokerInstance(folder.toFile());
            return configuration;
        }
    }

    private static Broker unsecured(Path folder) throws Exception {
        return Broker.start(read(folder).setSecurityEnabled(false));
    }

    private static void send(Connection connection, long timeToLive) throws JMSException {
        Session session = connection.createSession();
        session.createProducer(session.createQueue(QUEUE)).send(session.createMessage(), 2, 4, timeToLive);
    }

    private static MessageConsumer consumer(Session session) throws JMSException {
        return session.createConsumer(session.createQueue(QUEUE));
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < 1000 && !condition.call(); i++) {
            Thread.sleep(10);
        }
    }

    public static String parse(Path folder) throws Exception {
        read(folder);
        return "parses";
    }

    public static String start(Path folder) throws Exception {
        try (Broker broker = unsecured(folder)) {
            var acceptor = broker.server.getRemotingService().getAcceptor("main");
            return !broker.server.isActive() ? "inactive" : acceptor != null && acceptor.isStarted() ? "listens" : "no acceptor";
        }
    }

    public static String poison(Path folder) throws Exception {
        try (Broker broker = unsecured(folder); Connection connection = broker.connect(null, null)) {
            send(connection, 0);
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = consumer(session);
            int deliveries = 0;
            for (; consumer.receive(deliveries == 0 ? 5000 : 500) != null; deliveries++) {
                session.rollback();
            }
            return deliveries + " deliveries, " + (broker.count("DLQ") + broker.count(QUEUE)) + " kept";
        }
    }

    public static String expire(Path folder) throws Exception {
        try (Broker broker = unsecured(folder); Connection connection = broker.connect(null, null)) {
            send(connection, 100);
            await(() -> broker.server.locateQueue(QUEUE).getMessagesExpired() > 0);
            Thread.sleep(200);
            return broker.count("ExpiryQueue") + broker.count(QUEUE) + " kept";
        }
    }

    /** What is in force for the queue. */
    public static String settings(Path folder) throws Exception {
        try (Broker broker = unsecured(folder)) {
            AddressSettings settings = broker.server.getAddressSettingsRepository().getMatch(QUEUE);
            return "attempts " + settings.getMaxDeliveryAttempts() + ", delay " + settings.getRedeliveryDelay() + ", cap " + settings.getMaxRedeliveryDelay()
                    + ", page limit " + broker.server.getPagingManager().getPageStore(SimpleString.of(QUEUE)).getPageLimitBytes();
        }
    }

    public static String adminSends(Path folder) throws Exception {
        try (Broker broker = Broker.start(read(folder)); Connection connection = broker.connect("admin", "admin")) {
            send(connection, 0);
            return "sent";
        }
    }

    public static String strangerSends(Path folder) throws Exception {
        try (Broker broker = Broker.start(read(folder)); Connection connection = broker.connect(null, null)) {
            send(connection, 0);
            return "sent";
        }
    }

    public static String clusterLogin(Path folder) throws Exception {
        Configuration configuration = read(folder).clearClusterConfigurations();
        try (Broker broker = Broker.start(configuration);
                Connection connection = broker.connect(configuration.getClusterUser(), configuration.getClusterPassword())) {
            return "accepted";
        }
    }

    /** Starts the broker that the connector "self" or "peer" leads to. */
    private static Broker member(Path folder, String own, String other) throws Exception {
        Configuration configuration = read(folder).setSecurityEnabled(false);
        Map<String, Object> address = configuration.getConnectorConfigurations().get(own).getParams();
        configuration.addAcceptorConfiguration("main", "tcp://127.0.0.1:" + address.get("port"));
        configuration.getClusterConfigurations().get(0).setConnectorName(own).setStaticConnectors(java.util.List.of(other)).setRetryInterval(50);
        return Broker.start(configuration);
    }

    public static String strand(Path folder) throws Exception {
        try (Broker a = member(folder, "self", "peer"); Connection sender = a.connect(null, null)) {
            send(sender, 0);
            try (Broker b = member(folder, "peer", "self"); Connection receiver = b.connect(null, null)) {
                await(() -> a.server.getPostOffice().getBindingsForAddress(SimpleString.of(QUEUE)).size() > 1);
                return consumer(receiver.createSession()).receive(2000) == null ? "stranded " + a.count(QUEUE) : "received";
            }
        }
    }

    /** The topology entry of a lone member whose connector says 0.0.0.0. Nothing dials or binds that. */
    public static String announce(Path folder) throws Exception {
        Configuration configuration = read(folder).setSecurityEnabled(false);
        configuration.getConnectorConfigurations().get("self").getParams().put("host", "0.0.0.0");
        configuration.getClusterConfigurations().get(0).setStaticConnectors(java.util.List.of());
        configuration.addAcceptorConfiguration("main", "tcp://127.0.0.1:0");
        try (Broker broker = Broker.start(configuration)) {
            TransportConfiguration told = broker.server.getClusterManager().getDefaultConnection(null).getTopology().getMembers().iterator().next().getPrimary();
            return "announces " + told.getParams().get("host");
        }
    }

    public static String tls(Path folder) throws Exception {
        Configuration configuration = read(folder).setSecurityEnabled(false);
        try (Broker broker = Broker.start(configuration)) {
            // The store does not exist, so an acceptor that opens it cannot start.
            var acceptor = (NettyAcceptor) broker.server.getRemotingService().getAcceptor("main");
            return acceptor != null && acceptor.isStarted() ? "ignores the store" : "opens the store";
        }
    }

    public static String factory(Path folder) throws Exception {
        Properties keys = new Properties();
        keys.load(Files.newBufferedReader(folder.resolve("application.properties")));
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(keys.getProperty("spring.artemis.broker-url"))) {
            return "window " + factory.getConsumerWindowSize() + ", attempts " + factory.getReconnectAttempts() + " and " + factory.getServerLocator().getFailoverAttempts();
        }
    }
}
