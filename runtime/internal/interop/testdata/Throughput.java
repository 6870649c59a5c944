import jakarta.jms.*;
import java.util.concurrent.FutureTask;

/** Prints the messages a second from one producer to one consumer, a line for each round. */
public final class Throughput extends Peer {
    /** The arguments are the URL, the rounds, and the count and the size of a round's messages. */
    public static void main(String[] args) throws Exception {
        for (int round = 0; round < Integer.parseInt(args[1]); round++) {
            try (Throughput client = new Throughput()) {
                client.aim(args[0], "");
                System.out.println(client.measure(Integer.parseInt(args[2]), Integer.parseInt(args[3])));
            }
        }
    }

    private double measure(int count, int size) throws Exception {
        MessageConsumer consumer = consumer(queue);
        Session session = session();
        MessageProducer producer = session.createProducer(queue);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        FutureTask<Void> sending = new FutureTask<>(() -> {
            byte[] rest = new byte[size - Integer.BYTES];
            for (int i = 0; i < count; i++) {
                BytesMessage message = session.createBytesMessage();
                message.writeInt(i);
                message.writeBytes(rest);
                producer.send(message);
            }
            return null;
        });
        long start = System.nanoTime();
        new Thread(sending).start();
        for (int i = 0; i < count; i++) {
            equal("message", ((BytesMessage) next(consumer)).readInt(), i);
        }
        sending.get();
        return count * 1e9 / (System.nanoTime() - start);
    }
}
