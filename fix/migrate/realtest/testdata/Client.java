import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.command.ActiveMQDestination;

/** The OpenWire client. It does not know which product it talks to. */
final class Client {
    private static final Map<String, Client> clients = new ConcurrentHashMap<>();

    private final Connection connection;
    private final Session session;
    private MessageConsumer consumer;

    private Client(String url, String user, String password, boolean transacted) throws JMSException {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);
        // So that a refusal reaches the sender.
        factory.setAlwaysSyncSend(true);
        connection = user.isEmpty() ? factory.createConnection() : factory.createConnection(user, password);
        try {
            connection.start();
            session = connection.createSession(transacted, transacted ? Session.SESSION_TRANSACTED : Session.AUTO_ACKNOWLEDGE);
        } catch (JMSException refused) {
            connection.close();
            throw refused;
        }
    }

    static List<String> handle(String verb, List<String> a) throws JMSException {
        if (verb.equals("connect")) {
            String id = UUID.randomUUID().toString();
            clients.put(id, new Client(a.get(0), a.get(1), a.get(2), Boolean.parseBoolean(a.get(3))));
            return List.of(id);
        }
        Client client = clients.get(a.get(0));
        switch (verb) {
            case "send" -> client.send(a.get(1), a.get(2), Boolean.parseBoolean(a.get(3)), Long.parseLong(a.get(4)));
            case "subscribe" -> client.consumer = client.session.createConsumer(destination(a.get(1)), a.get(2));
            case "receive" -> {
                return client.receive(Integer.parseInt(a.get(1)), Long.parseLong(a.get(2)));
            }
            case "temporary" -> {
                return List.of(((ActiveMQDestination) client.session.createTemporaryQueue()).getQualifiedName());
            }
            case "rollback" -> client.session.rollback();
            case "close" -> clients.remove(a.get(0)).connection.close();
            default -> throw new IllegalArgumentException(verb);
        }
        return List.of();
    }

    static ActiveMQDestination destination(String qualifiedName) {
        return ActiveMQDestination.createDestination(qualifiedName, ActiveMQDestination.QUEUE_TYPE);
    }

    /** The body is also the property "body", for selectors. */
    private void send(String to, String body, boolean persistent, long timeToLive) throws JMSException {
        Destination destination = destination(to);
        Message message = session.createTextMessage(body);
        message.setStringProperty("body", body);
        try (var producer = session.createProducer(destination)) {
            producer.send(message, persistent ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT, Message.DEFAULT_PRIORITY, timeToLive);
        }
    }

    private List<String> receive(int most, long patience) throws JMSException {
        List<String> bodies = new ArrayList<>();
        for (Message message; bodies.size() < most && (message = consumer.receive(patience)) != null; ) {
            bodies.add(((TextMessage) message).getText());
        }
        return bodies;
    }
}
