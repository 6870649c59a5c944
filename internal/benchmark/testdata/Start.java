import org.apache.activemq.broker.BrokerFactory;

/** Starts the broker of a file, and ends as soon as it is up. */
public class Start {
  public static void main(String[] args) throws Exception {
    boolean started = false;
    try {
      started = BrokerFactory.createBroker("xbean:file:" + args[0], true).waitUntilStarted();
    } catch (Exception refusal) {
      refusal.printStackTrace();
    }
    Runtime.getRuntime().halt(started ? 0 : 2);
  }
}
