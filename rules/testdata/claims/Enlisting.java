import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.XATransactionId;

/** Probes whether a container's receive is part of its JTA transaction. */
public class Enlisting {
    /** Counts the deliveries of a message whose listener throws the first time. */
    public static int deliveries(Path folder) throws Exception {
        var address = Pattern.compile("tcp://127[^\"]+").matcher(Files.readString(folder.resolve("applicationContext.xml")));
        address.find();
        Files.writeString(folder.resolve("support.xml"), """
            <beans xmlns="http://www.springframework.org/schema/beans" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
              xsi:schemaLocation="http://www.springframework.org/schema/beans http://www.springframework.org/schema/beans/spring-beans.xsd">
            <bean id="jta" class="Enlisting$Manager"/><bean id="handler" class="Enlisting$Handler"/></beans>""");
        BrokerService broker = new BrokerService();
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.addConnector(address.group());
        broker.start();
        ActiveMQQueue orders = new ActiveMQQueue("orders");
        try (var connection = new ActiveMQConnectionFactory(address.group()).createConnection(); var context = Claims.load(folder)) {
            var session = connection.createSession(false, 1);
            session.createProducer(orders).send(session.createMessage());
            AtomicInteger calls = context.getBean(Handler.class).calls;
            var held = broker.getDestination(orders).getDestinationStatistics().getMessages();
            for (int i = 0; i < 200 && (calls.get() == 0 || held.getCount() > 0); i++) {
                Thread.sleep(50);
            }
            return calls.get();
        } finally {
            broker.stop();
        }
    }

    public static class Handler implements MessageListener {
        final AtomicInteger calls = new AtomicInteger();

        public void onMessage(Message message) {
            if (calls.incrementAndGet() == 1) {
                throw new IllegalStateException("the first delivery fails");
            }
        }
    }

    /** Just enough of JTA for one resource. */
    public static class Manager implements TransactionManager {
        private final ThreadLocal<Work> current = new ThreadLocal<>();

        public void begin() { current.set(new Work()); }
        public void commit() throws SystemException { try { current.get().commit(); } finally { current.remove(); } }
        public void rollback() throws SystemException { try { current.get().rollback(); } finally { current.remove(); } }
        public int getStatus() { return current.get() == null ? Status.STATUS_NO_TRANSACTION : current.get().status; }
        public Transaction getTransaction() { return current.get(); }
        public void setRollbackOnly() { current.get().setRollbackOnly(); }
        public void setTransactionTimeout(int seconds) {}
        public Transaction suspend() { throw new UnsupportedOperationException(); }
        public void resume(Transaction transaction) { throw new UnsupportedOperationException(); }
    }

    static class Work implements Transaction {
        private final XATransactionId id = new XATransactionId();
        private final List<Synchronization> watchers = new ArrayList<>();
        private XAResource resource;
        int status = Status.STATUS_ACTIVE;

        public boolean enlistResource(XAResource enlisted) throws SystemException {
            id.setFormatId(1);
            id.setGlobalTransactionId(UUID.randomUUID().toString().getBytes());
            id.setBranchQualifier(new byte[] {1});
            resource = enlisted;
            try {
                resource.start(id, XAResource.TMNOFLAGS);
            } catch (XAException failure) {
                throw new SystemException(failure.toString());
            }
            return true;
        }

        private void end(int outcome) throws SystemException {
            try {
                if (resource != null) {
                    resource.end(id, XAResource.TMSUCCESS);
                    if (outcome == Status.STATUS_COMMITTED) {
                        resource.commit(id, true);
                    } else {
                        resource.rollback(id);
                    }
                }
            } catch (XAException failure) {
                throw new SystemException(failure.toString());
            }
            watchers.forEach(watcher -> watcher.afterCompletion(outcome));
        }

        public void commit() throws SystemException { end(status == Status.STATUS_ACTIVE ? Status.STATUS_COMMITTED : Status.STATUS_ROLLEDBACK); }
        public void rollback() throws SystemException { end(Status.STATUS_ROLLEDBACK); }
        public boolean delistResource(XAResource delisted, int flag) { return true; }
        public int getStatus() { return status; }
        public void registerSynchronization(Synchronization watcher) { watchers.add(watcher); }
        public void setRollbackOnly() { status = Status.STATUS_MARKED_ROLLBACK; }
    }
}
