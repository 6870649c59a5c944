import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.transport.TransportListener;
import org.apache.activemq.transport.failover.FailoverTransport;

/** One connection, and what happens to its link. */
final class Client implements TransportListener {
    final String name;
    final Factory factory;
    final Brokers brokers;
    volatile boolean compressed;
    volatile Session producerSession;
    volatile MessageProducer producer;

    private final CompletableFuture<ActiveMQConnection> started = new CompletableFuture<>();
    private final List<Consumer> consumers = new CopyOnWriteArrayList<>();
    private final AtomicBoolean linked = new AtomicBoolean();
    private final AtomicInteger drops = new AtomicInteger();
    private volatile ActiveMQConnection connection;
    private volatile String failure;
    private volatile boolean closed;

    Client(int number, Factory factory, Brokers brokers) {
        this.name = "client " + (number + 1);
        this.factory = factory;
        this.brokers = brokers;
        Background.start(this::connect, this::fail);
    }

    private void connect() throws Exception {
        connection = (ActiveMQConnection) factory.get().createConnection();
        if (closed) {
            connection.close();
        }
        connection.addTransportListener(this);
        connection.start();
        linked.set(true);
        Timeline.note(name + " connects to " + address());
        started.complete(connection);
    }

    private synchronized void fail(String cause) {
        if (failure == null && !closed) {
            failure = cause;
            Timeline.note(name + " fails: " + cause);
        }
        started.completeExceptionally(new IOException(cause));
    }

    /** Blocks until the connection has started. */
    ActiveMQConnection await() throws Exception {
        return started.get();
    }

    boolean isLinked() {
        return linked.get() && failure == null;
    }

    /** Returns the outcome, its cause, the URL in use, the node's number or -1, drops and compression. */
    List<Object> status() {
        String outcome = failure != null ? "failed" : started.isDone() ? "connected" : "blocked";
        String address = isLinked() && !closed ? address() : "";
        return Arrays.asList(outcome, failure == null ? "" : failure, address, address.isEmpty() ? -1 : node(), drops.get(), compressed);
    }

    private String address() {
        FailoverTransport failover = connection.getTransport().narrow(FailoverTransport.class);
        URI uri = failover == null ? URI.create(factory.get().getBrokerURL()) : failover.getConnectedTransportURI();
        return uri == null ? "" : uri.toString().replaceFirst("\\?.*", "");
    }

    private int node() {
        for (int i = 0; i < brokers.nodes.size() && connection.getBrokerInfo() != null; i++) {
            BrokerService broker = brokers.nodes.get(i).running();
            if (broker != null && broker.getRegionBroker().getBrokerId().equals(connection.getBrokerInfo().getBrokerId())) {
                return i;
            }
        }
        return -1;
    }

    Consumer consume(Request r) {
        String container = r.text();
        Consumer consumer = container.isEmpty() ? new PlainConsumer(this, r) : new ContainerConsumer(this, container, r);
        consumers.add(consumer);
        Background.start(consumer::run, cause -> Timeline.note(name + " stops consuming: " + cause));
        return consumer;
    }

    void close() throws InterruptedException {
        for (Consumer consumer : consumers) {
            consumer.close();
        }
        closed = true;
        if (connection != null) {
            boolean answered = isLinked();
            Background.close(() -> {
                if (!answered) {
                    // Else a failover transport would go on looking for a broker to say goodbye to.
                    connection.getTransport().stop();
                }
                connection.close();
            }, answered);
        }
    }

    @Override
    public void onCommand(Object command) {}

    @Override
    public void onException(IOException e) {
        transportInterupted();
        fail(Background.cause(e));
    }

    @Override
    public void transportInterupted() {
        if (!closed && linked.compareAndSet(true, false)) {
            drops.incrementAndGet();
            Timeline.note(name + " loses its link");
        }
    }

    @Override
    public void transportResumed() {
        if (started.isDone() && linked.compareAndSet(false, true)) {
            Timeline.note(name + " reconnects to " + address());
        }
    }
}
