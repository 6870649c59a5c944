import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.RedeliveryPolicy;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.Destination;
import org.apache.activemq.broker.region.policy.AbstractDeadLetterStrategy;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTopic;
import org.apache.activemq.openwire.OpenWireFormatFactory;
import org.apache.activemq.transport.tcp.TcpTransportServer;
import org.springframework.context.ApplicationContext;

/** Probes that move messages through the brokers of an example. */
public class LinkBrokers {
    private static final ActiveMQQueue ORDERS = new ActiveMQQueue("orders");

    public static long frameLimit(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            var server = (TcpTransportServer) named(context, "a").getTransportConnectors().get(0).getServer();
            return ((OpenWireFormatFactory) server.getWireFormatFactory()).getMaxFrameSize();
        }
    }

    public static int trace(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            int port = named(context, "a").getTransportConnectors().get(0).getUri().getPort();
            var request = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/").toURL().openConnection(java.net.Proxy.NO_PROXY);
            request.setRequestMethod("TRACE");
            return request.getResponseCode();
        }
    }

    public static boolean usesPolicyBean(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            return context.getBean(ActiveMQConnectionFactory.class).getRedeliveryPolicy() == context.getBean(RedeliveryPolicy.class);
        }
    }

    public static long longestWaitInMinutes(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            RedeliveryPolicy policy = context.getBean(ActiveMQConnectionFactory.class).getRedeliveryPolicy();
            long wait = policy.getInitialRedeliveryDelay();
            for (int retry = 1; retry < policy.getMaximumRedeliveries(); retry++) {
                wait = policy.getNextRedeliveryDelay(wait);
            }
            return wait / 60_000;
        }
    }

    /** Rolls one message back until it stops coming. The client does not wait between its retries. */
    public static String poison(Path folder) throws Exception {
        try (var context = Claims.load(folder); var connection = connect(named(context, "mq"))) {
            var factory = context.getBeanProvider(ActiveMQConnectionFactory.class).getIfAvailable();
            RedeliveryPolicy policy = connection.getRedeliveryPolicy();
            policy.setMaximumRedeliveries(factory == null ? 0 : factory.getRedeliveryPolicy().getMaximumRedeliveries());
            policy.setInitialRedeliveryDelay(0);
            policy.setRedeliveryDelay(0);
            send(named(context, "mq"), ORDERS);
            var session = connection.createSession(true, 0);
            var consumer = session.createConsumer(ORDERS);
            int deliveries = 0;
            for (; consumer.receive(3000) != null; deliveries++) {
                session.rollback();
            }
            return deliveries + " deliveries, " + enqueued(named(context, "mq"), new ActiveMQQueue("ActiveMQ.DLQ")) + " dead";
        }
    }

    /** Shortens the expiration, then fails one message. */
    public static String expireDeadLetter(Path folder) throws Exception {
        try (var context = Claims.load(folder); var connection = connect(named(context, "mq"))) {
            BrokerService broker = named(context, "mq");
            var entry = broker.getDestinationPolicy().getEntryFor(ORDERS);
            entry.setExpireMessagesPeriod(100);
            ((AbstractDeadLetterStrategy) entry.getDeadLetterStrategy()).setExpiration(100);
            connection.getRedeliveryPolicy().setMaximumRedeliveries(0);
            send(broker, ORDERS);
            var session = connection.createSession(true, 0);
            session.createConsumer(ORDERS).receive(3000);
            session.rollback();
            return soon(() -> broker.getBroker().getDestinationMap().containsKey(new ActiveMQQueue("DLQ.DLQ.DLQ.orders"))) ? "moves on" : "ends";
        }
    }

    public static boolean duplex(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            return named(context, "a").getNetworkConnectors().get(0).isDuplex();
        }
    }

    /** Counts the consumers that the near broker believes in once the far one is gone. */
    public static int demandAfterOutage(Path folder) throws Exception {
        String address = java.nio.file.Files.readString(folder.resolve("a.xml")).replaceAll("(?s).*failover:\\((.*?)\\).*", "$1");
        BrokerService far = new BrokerService();
        far.setBrokerName("b");
        far.setPersistent(false);
        far.setUseJmx(false);
        far.addConnector(address);
        far.start();
        try (var context = Claims.load(folder)) {
            Destination queue = named(context, "a").getDestination(ORDERS);
            connect(far).createSession(false, 1).createConsumer(ORDERS);
            if (!soon(() -> !queue.getConsumers().isEmpty())) {
                throw new IllegalStateException("the demand never arrived");
            }
            // The listener goes first, or the bridge would be told that the consumer has closed.
            far.getTransportConnectors().get(0).stop();
            soon(() -> queue.getConsumers().isEmpty());
            return queue.getConsumers().size();
        } finally {
            far.stop();
        }
    }

    public static long acrossBridge(Path folder) throws Exception {
        return crossings(folder, ORDERS, ORDERS);
    }

    public static long virtualTopicCrossings(Path folder) throws Exception {
        return crossings(folder, new ActiveMQTopic("VirtualTopic.orders"), new ActiveMQQueue("Consumer.x.VirtualTopic.orders"));
    }

    /** Sends a message that the selector of the example's listener does not match. */
    public static long unwantedOnFarSide(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            awaitBridge(context);
            soon(() -> !named(context, "a").getDestination(ORDERS).getConsumers().isEmpty());
            send(named(context, "a"), ORDERS);
            soon(() -> enqueued(named(context, "b"), ORDERS) > 0);
            return enqueued(named(context, "b"), ORDERS);
        }
    }

    /** Counts how often the bridge carries one message to a far consumer. */
    private static long crossings(Path folder, ActiveMQDestination sentTo, ActiveMQQueue readFrom) throws Exception {
        try (var context = Claims.load(folder); var connection = connect(named(context, "b"))) {
            connection.createSession(false, 1).createConsumer(readFrom);
            awaitBridge(context);
            soon(() -> !named(context, "a").getDestination(readFrom).getConsumers().isEmpty());
            send(named(context, "a"), sentTo);
            var bridge = named(context, "a").getNetworkConnectors().get(0).activeBridges().iterator().next();
            soon(() -> bridge.getDequeueCounter() > 1);
            return bridge.getDequeueCounter();
        }
    }

    /** The first attempt comes before the far broker listens, and the next a second or more later. */
    private static void awaitBridge(ApplicationContext context) throws Exception {
        var connector = named(context, "a").getNetworkConnectors().get(0);
        for (int round = 0; !soon(() -> connector.activeBridges().stream().anyMatch(b -> b.getRemoteBrokerName() != null)); round++) {
            if (round == 10) {
                throw new IllegalStateException("the bridge never came up");
            }
        }
    }

    private static boolean soon(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < 40 && !condition.call(); i++) {
            Thread.sleep(50);
        }
        return condition.call();
    }

    private static long enqueued(BrokerService broker, ActiveMQQueue queue) throws Exception {
        return broker.getDestination(queue).getDestinationStatistics().getEnqueues().getCount();
    }

    private static void send(BrokerService broker, ActiveMQDestination destination) throws Exception {
        try (var connection = connect(broker)) {
            var session = connection.createSession(false, 1);
            session.createProducer(destination).send(session.createMessage());
        }
    }

    private static ActiveMQConnection connect(BrokerService broker) throws Exception {
        var connection = (ActiveMQConnection) new ActiveMQConnectionFactory(broker.getVmConnectorURI() + "?create=false").createConnection();
        connection.start();
        return connection;
    }

    private static BrokerService named(ApplicationContext context, String name) {
        return context.getBeansOfType(BrokerService.class).values().stream().filter(b -> b.getBrokerName().equals(name)).findFirst().orElseThrow();
    }
}
