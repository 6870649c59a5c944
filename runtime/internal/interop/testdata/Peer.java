import jakarta.jms.*;
import java.io.FileInputStream;
import java.io.InputStream;
import java.lang.IllegalStateException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.TrustManagerFactory;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQSslConnectionFactory;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTopic;

/** One check's way to a broker, with destinations that no other check has. */
class Peer implements AutoCloseable {
    /** Milliseconds to wait for what must come, and for what must not. */
    static final long PATIENCE = 20_000, SILENCE = 300;

    private static final AtomicInteger count = new AtomicInteger();

    final String name = "check" + count.incrementAndGet();
    final Queue queue = new ActiveMQQueue(name);
    final Topic topic = new ActiveMQTopic(name);
    final ActiveMQSslConnectionFactory factory = new ActiveMQSslConnectionFactory();
    private final List<Connection> opened = new CopyOnWriteArrayList<>();

    /** An empty trustStore leaves the JVM's own trust. */
    void aim(String url, String trustStore) throws Exception {
        factory.setBrokerURL(url);
        factory.setTrustedPackages(List.of("java"));
        factory.getRedeliveryPolicy().setInitialRedeliveryDelay(10);
        factory.getRedeliveryPolicy().setRedeliveryDelay(10);
        if (trustStore.isEmpty()) {
            return;
        }
        KeyStore store = KeyStore.getInstance("JKS");
        try (InputStream in = new FileInputStream(trustStore)) {
            store.load(in, null);
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        factory.setKeyAndTrustManagers(null, trust.getTrustManagers(), null);
    }

    ActiveMQConnection connect() throws JMSException {
        Connection connection = factory.createConnection();
        opened.add(connection);
        connection.start();
        return (ActiveMQConnection) connection;
    }

    /** Opens a session on a connection of its own. */
    Session session(int mode) throws JMSException {
        return connect().createSession(mode == Session.SESSION_TRANSACTED, mode);
    }

    Session session() throws JMSException {
        return session(Session.AUTO_ACKNOWLEDGE);
    }

    MessageConsumer consumer(Destination from) throws JMSException {
        return session().createConsumer(from);
    }

    static void send(Session session, Destination to, String... texts) throws JMSException {
        MessageProducer producer = session.createProducer(to);
        for (String text : texts) {
            producer.send(session.createTextMessage(text));
        }
        producer.close();
    }

    static String[] numbers(int count) {
        String[] texts = new String[count];
        Arrays.setAll(texts, String::valueOf);
        return texts;
    }

    static Message next(MessageConsumer consumer) throws JMSException {
        Message message = consumer.receive(PATIENCE);
        check(message != null, "no message came");
        return message;
    }

    static String text(Message message) throws JMSException {
        return message == null ? null : ((TextMessage) message).getText();
    }

    /** Receives these texts in order, and returns their messages. */
    static List<Message> expect(MessageConsumer consumer, String... texts) throws JMSException {
        List<Message> messages = new ArrayList<>();
        for (String want : texts) {
            Message message = consumer.receive(PATIENCE);
            equal("message " + (messages.size() + 1), text(message), want);
            messages.add(message);
        }
        return messages;
    }

    static void expectOnly(MessageConsumer consumer, String... texts) throws JMSException {
        expect(consumer, texts);
        equal("a further message", text(consumer.receive(SILENCE)), null);
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    static void equal(String what, Object got, Object want) {
        if (!Objects.deepEquals(got, want)) {
            throw new IllegalStateException(what + ": got " + brief(got) + ", want " + brief(want));
        }
    }

    private static String brief(Object value) {
        String text = String.valueOf(value);
        return value == null ? text : text.substring(0, Math.min(text.length(), 200)) + " (" + value.getClass().getSimpleName() + ")";
    }

    interface Step {
        void run() throws Exception;
    }

    static <T extends Exception> T refused(String what, Class<T> with, Step step) {
        try {
            step.run();
        } catch (Exception e) {
            check(with.isInstance(e), what + ": got " + e + ", want " + with.getName());
            return with.cast(e);
        }
        throw new IllegalStateException(what + " was not refused");
    }

    /** A tunnel's client may not read JMS's exception classes, so there a refusal is a plain Exception. */
    JMSException refusedByBroker(String what, Class<? extends JMSException> with, Step step) {
        if (!factory.getBrokerURL().startsWith("http")) {
            return refused(what, with, step);
        }
        JMSException e = refused(what, JMSException.class, step);
        check(e.getCause() != null && e.getCause().getClass() == Exception.class, what + ": " + e + " is not the broker's answer");
        return e;
    }

    /** Repeats a step that depends on something that the broker does in its own time. */
    static void eventually(Step step) throws Exception {
        for (long end = System.currentTimeMillis() + PATIENCE; ; Thread.sleep(50)) {
            try {
                step.run();
                return;
            } catch (Exception e) {
                if (System.currentTimeMillis() > end) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() {
        for (Connection connection : opened) {
            try {
                connection.close();
            } catch (JMSException brokenOnPurpose) {
                // Checks that care close their connections themselves.
            }
        }
    }
}
