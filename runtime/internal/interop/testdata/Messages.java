import jakarta.jms.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.activemq.command.ActiveMQMessage;

/** What is sent arrives unchanged. Each public method is a check. */
final class Messages extends Peer {
    // The Java client itself garbles an emoji or a zero in a property or a map, whatever the broker.
    private static final String FOREIGN = "Grüße 消息 <&>\"'\r\n\t", AWKWARD = FOREIGN + "\uD83D\uDE80 \u0000";

    private static final Map<String, Object> VALUES = new TreeMap<>(Map.of(
            "aBoolean", true, "aByte", (byte) -7, "aShort", (short) -300, "anInt", Integer.MIN_VALUE,
            "aLong", Long.MAX_VALUE, "aFloat", 1.1f, "aDouble", -2.5e300, "aString", FOREIGN,
            "longString", FOREIGN.repeat(1000), "名前", ""));

    private MessageProducer producer;
    private MessageConsumer consumer;

    private Session open() throws JMSException {
        Session session = session();
        producer = session.createProducer(queue);
        consumer = consumer(queue);
        return session;
    }

    /** Sends a message with properties of every type, and returns it as it arrives. */
    private <T extends Message> T carry(Class<T> type, T message) throws JMSException {
        for (Map.Entry<String, Object> value : VALUES.entrySet()) {
            message.setObjectProperty(value.getKey(), value.getValue());
        }
        producer.send(message);
        Message got = next(consumer);
        equal("type", got.getClass(), message.getClass());
        equal("compressed", ((ActiveMQMessage) got).isCompressed(), factory.isUseCompression() && type != Message.class);
        List<?> names = Collections.list((Enumeration<?>) got.getPropertyNames());
        names.remove("JMSXDeliveryCount");
        equal("property names", new HashSet<>(names), VALUES.keySet());
        for (Map.Entry<String, Object> value : VALUES.entrySet()) {
            equal("property " + value.getKey(), got.getObjectProperty(value.getKey()), value.getValue());
        }
        return type.cast(got);
    }

    private void carryBytes(Session session, int size) throws JMSException {
        byte[] sent = new byte[size], got = new byte[size];
        new Random(size).nextBytes(sent);
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(sent);
        message = carry(BytesMessage.class, message);
        equal("body length", message.getBodyLength(), (long) size);
        message.readBytes(got);
        equal("bytes", got, sent);
    }

    public void everyType() throws Exception {
        Session session = open();
        carry(Message.class, session.createMessage());
        equal("text", text(carry(TextMessage.class, session.createTextMessage(AWKWARD))), AWKWARD);
        carryBytes(session, 1000);
        ArrayList<Object> list = new ArrayList<>(VALUES.values());
        equal("object", carry(ObjectMessage.class, session.createObjectMessage(list)).getObject(), list);

        Map<String, Object> values = new TreeMap<>(VALUES);
        values.putAll(Map.of("aChar", '消', "bytes", new byte[] {0, -1, 2}));
        MapMessage map = session.createMapMessage();
        StreamMessage stream = session.createStreamMessage();
        for (String key : values.keySet()) {
            map.setObject(key, values.get(key));
            stream.writeObject(values.get(key));
        }
        stream.writeString(AWKWARD);
        map = carry(MapMessage.class, map);
        stream = carry(StreamMessage.class, stream);
        for (String key : values.keySet()) {
            equal("map entry " + key, map.getObject(key), values.get(key));
            equal("stream item " + key, stream.readObject(), values.get(key));
        }
        equal("the last stream item", stream.readString(), AWKWARD);
    }

    public void compressedBodies() throws Exception {
        factory.setUseCompression(true);
        everyType();
    }

    public void largeBodies() throws Exception {
        Session session = open();
        carryBytes(session, 1 << 20);
        String large = AWKWARD.repeat(10_000);
        equal("text", text(carry(TextMessage.class, session.createTextMessage(large))), large);
    }

    public void emptyBodies() throws Exception {
        Session session = open();
        equal("no text", text(carry(TextMessage.class, session.createTextMessage())), null);
        equal("empty text", text(carry(TextMessage.class, session.createTextMessage(""))), "");
        carryBytes(session, 0);
    }

    public void headers() throws Exception {
        Session session = session();
        Queue to = session.createQueue(name + ".队列.é");
        Message sent = session.createMessage();
        sent.setJMSCorrelationID("订单 \uD83D\uDE80 <1>");
        sent.setJMSType("Bestätigung");
        sent.setJMSReplyTo(topic);
        session.createProducer(to).send(sent, DeliveryMode.NON_PERSISTENT, 7, 600_000);
        equal("headers", headersOf(next(consumer(to))), headersOf(sent));
    }

    private static List<Object> headersOf(Message m) throws JMSException {
        return List.of(m.getJMSCorrelationID(), m.getJMSType(), m.getJMSReplyTo(), m.getJMSDestination(), m.getJMSMessageID(),
                m.getJMSDeliveryMode(), m.getJMSPriority(), m.getJMSTimestamp(), m.getJMSExpiration(), m.getJMSRedelivered());
    }

    public void selectors() throws Exception {
        Session session = session();
        MessageConsumer chosen = session.createConsumer(queue, "colour = '红' AND size > 2 AND weight < 1.5 AND JMSType LIKE 'a%'");
        MessageProducer producer = session.createProducer(queue);
        for (int i = 0; i < 6; i++) {
            Message message = session.createTextMessage("" + i);
            message.setStringProperty("colour", i % 2 == 0 ? "蓝" : "红");
            message.setShortProperty("size", (short) i);
            message.setFloatProperty("weight", 1.25f);
            message.setJMSType("apple");
            producer.send(message);
        }
        expectOnly(chosen, "3", "5");
        expectOnly(consumer(queue), "0", "1", "2", "4");
    }

    public void expiry() throws Exception {
        Session session = session();
        session.createProducer(queue).send(session.createTextMessage("stale"), DeliveryMode.NON_PERSISTENT, 4, 20);
        send(session, queue, "fresh");
        Thread.sleep(100);
        expectOnly(consumer(queue), "fresh");
    }
}
