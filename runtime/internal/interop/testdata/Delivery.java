import jakarta.jms.*;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQSession;
import org.apache.activemq.DestinationDoesNotExistException;
import org.apache.activemq.command.ActiveMQMessage;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.SessionAwareMessageListener;

/** Who gets a message, and how often. Each public method is a check. */
final class Delivery extends Peer {
    public void queue() throws Exception {
        factory.getPrefetchPolicy().setQueuePrefetch(4);
        send(session(), queue, numbers(20));
        expectOnly(consumer(queue), numbers(20));
    }

    public void topic() throws Exception {
        Session session = session();
        send(session, topic, "too early");
        MessageConsumer first = consumer(topic), second = consumer(topic), remote = session.createConsumer(topic, null, true);
        send(session, topic, numbers(5));
        send(session(), topic, "from afar");
        expectOnly(first, "0", "1", "2", "3", "4", "from afar");
        expectOnly(second, "0", "1", "2", "3", "4", "from afar");
        expectOnly(remote, "from afar");
    }

    /** Closes a session's connection, and finds just these messages still on the queue. */
    private void expectLeft(Session session, String... texts) throws JMSException {
        ((ActiveMQSession) session).getConnection().close();
        expectOnly(consumer(queue), texts);
    }

    private void acknowledgeImplicitly(int mode) throws JMSException {
        Session session = session(mode);
        send(session, queue, numbers(5));
        expect(session.createConsumer(queue), "0", "1", "2");
        expectLeft(session, "3", "4");
    }

    public void autoAcknowledge() throws Exception {
        acknowledgeImplicitly(Session.AUTO_ACKNOWLEDGE);
    }

    public void dupsOkAcknowledge() throws Exception {
        acknowledgeImplicitly(Session.DUPS_OK_ACKNOWLEDGE);
    }

    public void optimizedAcknowledge() throws Exception {
        factory.setOptimizeAcknowledge(true);
        factory.getPrefetchPolicy().setQueuePrefetch(10);
        Session session = session();
        send(session, queue, numbers(25));
        expect(session.createConsumer(queue), numbers(25));
        expectLeft(session);
    }

    public void clientAcknowledge() throws Exception {
        Session session = session(Session.CLIENT_ACKNOWLEDGE);
        send(session, queue, numbers(4));
        MessageConsumer consumer = session.createConsumer(queue);
        expect(consumer, "0", "1").get(0).acknowledge();
        expect(consumer, "2");
        session.close();
        List<Message> left = expect(consumer(queue), "2", "3");
        equal("the seen one is redelivered", left.get(0).getJMSRedelivered(), true);
        equal("the prefetched one is redelivered", left.get(1).getJMSRedelivered(), false);
    }

    public void recover() throws Exception {
        Session session = session(Session.CLIENT_ACKNOWLEDGE);
        send(session, queue, "once");
        MessageConsumer consumer = session.createConsumer(queue);
        expect(consumer, "once");
        session.recover();
        Message again = expect(consumer, "once").get(0);
        equal("JMSXDeliveryCount", again.getIntProperty("JMSXDeliveryCount"), 2);
        again.acknowledge();
        expectLeft(session);
    }

    public void individualAcknowledge() throws Exception {
        Session session = session(ActiveMQSession.INDIVIDUAL_ACKNOWLEDGE);
        send(session, queue, numbers(3));
        expect(session.createConsumer(queue), numbers(3)).get(1).acknowledge();
        expectLeft(session, "0", "2");
    }

    public void transactedSend() throws Exception {
        Session session = session(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = consumer(queue);
        send(session, queue, "undone");
        session.rollback();
        send(session, queue, "a", "b");
        expectOnly(consumer);
        session.commit();
        send(session, queue, "abandoned");
        session.close();
        expectOnly(consumer, "a", "b");
    }

    public void transactedReceive() throws Exception {
        send(session(), queue, numbers(3));
        Session session = session(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(queue);
        expect(consumer, "0", "1");
        session.rollback();
        expect(consumer, "0", "1");
        session.commit();
        expect(consumer, "2");
        expectLeft(session, "2");
    }

    private void sendPoison() throws JMSException {
        Session session = session();
        Message message = session.createTextMessage("poison");
        message.setStringProperty("owner", name);
        session.createProducer(queue).send(message);
        send(session, queue, "good");
    }

    private void expectDeadLetter() throws JMSException {
        Session session = session();
        Message dead = expect(session.createConsumer(session.createQueue("ActiveMQ.DLQ"), "owner = '" + name + "'"), "poison").get(0);
        equal("original destination", ((ActiveMQMessage) dead).getOriginalDestination(), queue);
        String cause = dead.getStringProperty("dlqDeliveryFailureCause");
        check(cause != null && cause.contains("RedeliveryPolicy"), "dlqDeliveryFailureCause is " + cause);
    }

    public void sevenDeliveriesThenDeadLetter() throws Exception {
        sendPoison();
        Session session = session(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(queue);
        for (int delivery = 1; delivery <= 7; delivery++) {
            equal("JMSXDeliveryCount", expect(consumer, "poison").get(0).getIntProperty("JMSXDeliveryCount"), delivery);
            session.rollback();
        }
        expect(consumer, "good");
        session.commit();
        expectDeadLetter();
        expectLeft(session);
    }

    public void springListenerContainer() throws Exception {
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(factory);
        container.setDestination(queue);
        container.setSessionTransacted(true);
        container.setReceiveTimeout(100);
        container.setMessageListener((SessionAwareMessageListener<Message>) (message, session) -> {
            heard.add(message);
            check(!text(message).equals("poison"), "the listener fails");
        });
        container.afterPropertiesSet();
        container.start();
        try {
            sendPoison();
            new JmsTemplate(factory).convertAndSend(queue, "from a template");
            List<String> want = new ArrayList<>(Collections.nCopies(7, "poison"));
            want.addAll(List.of("good", "from a template"));
            for (String text : want) {
                equal("heard", text(heard.poll(PATIENCE, TimeUnit.MILLISECONDS)), text);
            }
            expectDeadLetter();
        } finally {
            container.shutdown();
        }
        equal("heard besides", text(heard.poll()), null);
        expectOnly(consumer(queue));
    }

    public void requestAndReply() throws Exception {
        Session asking = session();
        TemporaryQueue replies = asking.createTemporaryQueue();
        Session serving = session();
        Message request = asking.createTextMessage("ping");
        request.setJMSReplyTo(replies);
        asking.createProducer(queue).send(request);
        Destination replyTo = expect(serving.createConsumer(queue), "ping").get(0).getJMSReplyTo();
        // A client refuses a temporary destination until an advisory has told it of it.
        eventually(() -> send(serving, replyTo, "pong"));
        expectOnly(asking.createConsumer(replies), "pong");
        refused("another connection's consumer", InvalidDestinationException.class, () -> serving.createConsumer(replyTo));
        ((ActiveMQSession) asking).getConnection().close();
        eventually(() -> refusedByBroker("a reply after the close", DestinationDoesNotExistException.class, () -> send(serving, replyTo, "late")));
    }

    public void temporaryTopic() throws Exception {
        Session other = session(), owner = session();
        TemporaryTopic temporary = owner.createTemporaryTopic();
        MessageConsumer consumer = owner.createConsumer(temporary);
        eventually(() -> send(other, temporary, "hello"));
        expectOnly(consumer, "hello");
        consumer.close();
        temporary.delete();
        eventually(() -> refusedByBroker("a send after the delete", DestinationDoesNotExistException.class, () -> send(other, temporary, "late")));
    }

    public void durableSubscriber() throws Exception {
        Session publisher = session();
        factory.setClientID(name);
        ActiveMQConnection first = connect();
        first.createSession(false, Session.AUTO_ACKNOWLEDGE).createDurableSubscriber(topic, "kept");
        refusedByBroker("a second connection with the id", InvalidClientIDException.class, this::connect);
        first.close();
        send(publisher, topic, numbers(3));
        Session session = session();
        MessageConsumer subscriber = session.createDurableSubscriber(topic, "kept");
        expectOnly(subscriber, numbers(3));
        refusedByBroker("unsubscribing while active", JMSException.class, () -> session.unsubscribe("kept"));
        subscriber.close();
        session.unsubscribe("kept");
        refusedByBroker("unsubscribing twice", InvalidDestinationException.class, () -> session.unsubscribe("kept"));
        send(publisher, topic, "unheard");
        expectOnly(session.createDurableSubscriber(topic, "kept"));
    }

    public void browser() throws Exception {
        factory.getPrefetchPolicy().setQueueBrowserPrefetch(3);
        Session session = session();
        equal("an empty queue", browse(session.createBrowser(queue)), List.of());
        send(session, queue, numbers(8));
        equal("browsed", browse(session.createBrowser(queue)), List.of(numbers(8)));
        equal("browsed with a selector", browse(session.createBrowser(queue, "JMSPriority = 9")), List.of());
        expectOnly(consumer(queue), numbers(8));
    }

    private static List<String> browse(QueueBrowser browser) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) {
            texts.add(text((Message) all.nextElement()));
        }
        browser.close();
        return texts;
    }

    public void prefetchZero() throws Exception {
        factory.getPrefetchPolicy().setQueuePrefetch(0);
        MessageConsumer first = consumer(queue), second = consumer(queue);
        equal("receiveNoWait on an empty queue", text(first.receiveNoWait()), null);
        equal("receive on an empty queue", text(first.receive(50)), null);
        send(session(), queue, numbers(3));
        expect(second, "0");
        equal("receiveNoWait", text(first.receiveNoWait()), "1");
        equal("receive without a timeout", text(second.receive()), "2");
        equal("receiveNoWait at the end", text(second.receiveNoWait()), null);
    }

    /** Without the broker's ProducerAck the third send would wait for good. */
    public void producerWindow() throws Exception {
        factory.setProducerWindowSize(2048);
        factory.setUseAsyncSend(true);
        send(session(), queue, numbers(20));
        expectOnly(consumer(queue), numbers(20));
    }

    public void messageGroups() throws Exception {
        Session session = session();
        List<MessageConsumer> consumers = List.of(consumer(queue), consumer(queue));
        MessageProducer producer = session.createProducer(queue);
        // Three groups, so that plain turn-taking would split each.
        for (int i = 0; i < 12; i++) {
            Message message = session.createTextMessage("" + i);
            message.setStringProperty("JMSXGroupID", "group" + i % 3);
            producer.send(message);
        }
        Map<String, MessageConsumer> owners = new HashMap<>();
        List<Message> got = new ArrayList<>();
        for (long end = System.currentTimeMillis() + PATIENCE; got.size() < 12 && System.currentTimeMillis() < end; ) {
            for (MessageConsumer consumer : consumers) {
                Message message = consumer.receive(10);
                if (message != null) {
                    got.add(message);
                    MessageConsumer owner = owners.put(message.getStringProperty("JMSXGroupID"), consumer);
                    check(owner == null || owner == consumer, "a group went to two consumers");
                    equal("JMSXGroupFirstForConsumer", message.getBooleanProperty("JMSXGroupFirstForConsumer"), owner == null);
                }
            }
        }
        equal("messages", got.size(), 12);
        equal("consumers with a group", new HashSet<>(owners.values()).size(), 2);
    }
}
