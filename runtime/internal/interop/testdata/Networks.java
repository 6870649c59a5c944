import jakarta.jms.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.transport.failover.FailoverTransport;

/** Steps of tests that span several brokers or clients. */
final class Networks extends Peer {
    private static final Map<String, Networks> failingOver = new ConcurrentHashMap<>();

    private ActiveMQConnection connection;
    private Session session;
    private MessageConsumer fromQueue, fromTopic;

    /** Moves messages on a connection that is kept for the next call, and returns where it leads. */
    static List<String> exchange(String url) throws Exception {
        Networks client = failingOver.computeIfAbsent(url, key -> new Networks());
        if (client.connection == null) {
            client.aim(url, "");
            client.connection = client.connect();
            client.session = client.connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            client.fromQueue = client.session.createConsumer(client.queue);
            client.fromTopic = client.session.createConsumer(client.topic);
        }
        send(client.session, client.queue, numbers(3));
        send(client.session, client.topic, numbers(3));
        expectOnly(client.fromQueue, numbers(3));
        expectOnly(client.fromTopic, numbers(3));
        return List.of(client.connection.getTransport().narrow(FailoverTransport.class).getConnectedTransportURI().toString());
    }

    static List<String> leave(String url) {
        failingOver.remove(url).close();
        return List.of();
    }

    /** Sends ten messages to one broker. Returns how many reach the other, and how many stay. */
    static List<String> reach(String from, String to, long patience) throws Exception {
        try (Networks near = new Networks(); Networks far = new Networks()) {
            near.aim(from, "");
            far.aim(to, "");
            MessageConsumer consumer = far.consumer(near.queue);
            send(near.session(), near.queue, numbers(10));
            int arrived = drain(consumer, patience);
            return List.of("" + arrived, "" + drain(near.consumer(near.queue), arrived == 10 ? SILENCE : PATIENCE));
        }
    }

    /** Reads texts from one queue, and sends them to another in new, compressed messages. */
    static List<String> relay(String url, String from, String to, int count) throws Exception {
        try (Networks client = new Networks()) {
            client.aim(url, "");
            client.factory.setUseCompression(true);
            Session session = client.session();
            MessageConsumer consumer = session.createConsumer(session.createQueue(from));
            List<String> texts = new ArrayList<>();
            while (texts.size() < count) {
                texts.add(text(next(consumer)));
            }
            send(session, session.createQueue(to), texts.toArray(String[]::new));
            return texts;
        }
    }

    private static int drain(MessageConsumer consumer, long patience) throws JMSException {
        int count = 0;
        for (Message message; (message = consumer.receive(count < 10 ? patience : SILENCE)) != null; count++) {
            equal("message", text(message), "" + count);
        }
        return count;
    }
}
