import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQMessageConsumer;
import org.apache.activemq.ActiveMQMessageProducer;
import org.apache.activemq.ActiveMQSession;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQDestination;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTextMessage;
import org.apache.activemq.command.ActiveMQTopic;
import org.springframework.context.support.GenericApplicationContext;

/** Probes for destination policy, memory and stores. They name no JMS type, so as to run on 5 and 6. */
public class BrokerClaims {
    private static final ActiveMQQueue ORDERS = new ActiveMQQueue("orders");
    private static final int NON_PERSISTENT = 1, PERSISTENT = 2, NORMAL_PRIORITY = 4;

    /** The broker of a.xml, with one client. */
    private static final class Running implements AutoCloseable {
        final GenericApplicationContext context;
        final BrokerService broker;
        final ActiveMQConnection connection;
        final ActiveMQSession session;

        Running(Path folder) throws Exception {
            context = Claims.load(folder, folder.resolve("a.xml").toFile());
            broker = context.getBean(BrokerService.class);
            var factory = new ActiveMQConnectionFactory(broker.getTransportConnectors().get(0).getUri()
                + "?jms.alwaysSyncSend=true&jms.sendTimeout=2000&jms.closeTimeout=200&jms.prefetchPolicy.all=1");
            connection = (ActiveMQConnection) factory.createConnection();
            connection.start();
            session = (ActiveMQSession) connection.createSession(false, 1);
        }

        void send(ActiveMQDestination to, int mode, int priority, Consumer<ActiveMQMessage> prepare) throws Exception {
            var message = (ActiveMQTextMessage) session.createTextMessage("x".repeat(1000));
            prepare.accept(message);
            var producer = (ActiveMQMessageProducer) session.createProducer(to);
            producer.send(message, mode, priority, 0);
            producer.close();
        }

        void send(ActiveMQDestination to, int mode) throws Exception {
            send(to, mode, NORMAL_PRIORITY, message -> {});
        }

        ActiveMQMessageConsumer consumer(ActiveMQDestination from) throws Exception {
            return (ActiveMQMessageConsumer) session.createConsumer(from);
        }

        String limitOf(ActiveMQDestination destination) throws Exception {
            return broker.getDestination(destination).getMemoryUsage().getLimit() == 64 << 20 ? "limited" : "default";
        }

        @Override
        public void close() {
            context.close();
        }
    }

    private static void rewrite(Path file, String regex, String replacement) throws Exception {
        Files.writeString(file, Files.readString(file).replaceFirst(regex, replacement));
    }

    private static Consumer<ActiveMQMessage> with(String name, Object value) {
        return message -> {
            try {
                message.setObjectProperty(name, value);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    private static int drain(ActiveMQMessageConsumer consumer) throws Exception {
        int count = 0;
        while (consumer.receive(400) != null) {
            count++;
        }
        return count;
    }

    public static String queueLimit(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            return running.limitOf(ORDERS);
        }
    }

    public static String nestedQueueLimit(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            return running.limitOf(new ActiveMQQueue("orders.eu"));
        }
    }

    /** Takes the destinations off an entry that has two. */
    public static String withoutDestination(Path folder) throws Exception {
        rewrite(folder.resolve("a.xml"), "queue=\">\" topic=\">\"", "");
        return Claims.start(folder);
    }

    public static String negativeSize(Path folder) throws Exception {
        rewrite(folder.resolve("a.xml"), "1\\.5 gb", "-1");
        return Claims.start(folder);
    }

    public static String sizeOnPlainBean(Path folder) throws Exception {
        String limit = Files.readString(folder.resolve("a.xml")).contains("1.5 gb") ? "64 mb" : "67108864";
        rewrite(folder.resolve("a.xml"), "(?s)<broker .*</beans>",
            "<bean class='org.apache.activemq.usage.MemoryUsage'><property name='limit' value='" + limit + "'/></bean></beans>");
        return Claims.start(folder);
    }

    public static String filtered(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            running.send(ORDERS, NON_PERSISTENT, NORMAL_PRIORITY, with("color", "red"));
            return "received " + drain(running.consumer(new ActiveMQQueue("red")));
        }
    }

    public static String unparsableFilter(Path folder) throws Exception {
        rewrite(folder.resolve("a.xml"), "color = red", "color == 'red'");
        return filtered(folder);
    }

    public static String fillMemory(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            for (int i = 0; i < 700; i++) {
                running.send(ORDERS, NON_PERSISTENT);
            }
            return "sent";
        }
    }

    /** Puts a broker without persistence in the place of the memory cursor. */
    public static String fillMemoryWithoutStore(Path folder) throws Exception {
        rewrite(folder.resolve("a.xml"), "(?s)(brokerName=.*)<pendingQueuePolicy>.*</pendingQueuePolicy>", "persistent='false' $1");
        return fillMemory(folder);
    }

    /** Passes 25 mb through a queue that never holds more than one message. */
    public static String fillStore(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            for (int i = 0; i < 25; i++) {
                running.send(ORDERS, PERSISTENT, NORMAL_PRIORITY, with("padding", "x".repeat(1 << 20)));
                // A waiting consumer could take the message before it is written.
                var consumer = running.consumer(ORDERS);
                consumer.receive(2000);
                consumer.close();
            }
            return "sent";
        }
    }

    public static String slowConsumer(Path folder) throws Exception {
        var destination = Files.readString(folder.resolve("a.xml")).contains("topic=") ? new ActiveMQTopic("orders") : ORDERS;
        try (var running = new Running(folder)) {
            var consumer = running.consumer(destination);
            for (int i = 0; i < 50; i++) {
                running.send(destination, NON_PERSISTENT);
            }
            return drain(consumer) == 50 ? "kept" : "discarded";
        }
    }

    public static String inactiveQueue(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            running.broker.getDestination(ORDERS);
            Thread.sleep(2200);
            return running.broker.getBroker().getDestinationMap().containsKey(ORDERS) ? "kept" : "removed";
        }
    }

    public static String firstPriority(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            running.send(ORDERS, PERSISTENT);
            running.send(ORDERS, PERSISTENT, 9, message -> {});
            return "priority " + running.consumer(ORDERS).receive(2000).getJMSPriority();
        }
    }

    /** Turns the scheduler on where the example has priorities on. */
    public static String delayed(Path folder) throws Exception {
        if (Files.readString(folder.resolve("a.xml")).contains("prioritizedMessages")) {
            rewrite(folder.resolve("a.xml"), "brokerName=", "schedulerSupport='true' brokerName=");
        }
        try (var running = new Running(folder)) {
            running.send(ORDERS, PERSISTENT, NORMAL_PRIORITY, with("AMQ_SCHEDULED_DELAY", 60_000L));
            return "received " + drain(running.consumer(ORDERS));
        }
    }

    public static String restart(Path folder) throws Exception {
        try (var running = new Running(folder)) {
            running.send(ORDERS, PERSISTENT);
        }
        try (var running = new Running(folder)) {
            return "received " + drain(running.consumer(ORDERS));
        }
    }

    public static String restartWiping(Path folder) throws Exception {
        rewrite(folder.resolve("a.xml"), "persistent=\"false\"", "deleteAllMessagesOnStartup='true'");
        return restart(folder);
    }

    /** Makes the second broker fail where it would wait for the lock. */
    public static String secondBroker(Path folder) throws Exception {
        Path second = folder.resolve("b.xml");
        rewrite(second, "(<kahaDB [^>]*)/>", "$1><locker><shared-file-locker failIfLocked='true'/></locker></kahaDB>");
        try (var first = new Running(folder)) {
            Claims.load(folder, second.toFile()).close();
            return "both run";
        }
    }
}
