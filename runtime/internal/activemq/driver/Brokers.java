import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.activemq.broker.BrokerFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.transport.TransportFactory;
import org.apache.activemq.transport.vm.VMTransportFactory;

/** The brokers of this JVM: the plan's, and those that vm: URLs create. */
final class Brokers {
    final List<Node> nodes = new CopyOnWriteArrayList<>();
    final List<BrokerService> created = new CopyOnWriteArrayList<>();
    final Registry registry = Registry.install();

    Brokers() throws Exception {
        VMTransportFactory vm = (VMTransportFactory) TransportFactory.findTransportFactory(new URI("vm://localhost"));
        vm.setBrokerFactoryHandler(this::create);
        TransportFactory.registerTransportFactory("udp", new LoopbackUdp());
    }

    /** Is called once VMTransportFactory has decided to create a broker. */
    private BrokerService create(URI uri) throws Exception {
        BrokerService broker = BrokerFactory.createBroker(uri);
        File folder = new File("created-" + Integer.toHexString(broker.getBrokerName().hashCode()));
        Confinement.apply(broker, folder, folder, "");
        created.add(broker);
        Timeline.note("a vm: URL creates broker " + broker.getBrokerName());
        return broker;
    }

    List<BrokerService> running() {
        List<BrokerService> running = new ArrayList<>();
        for (Node node : nodes) {
            BrokerService broker = node.running();
            if (broker != null) {
                running.add(broker);
            }
        }
        created.stream().filter(BrokerService::isStarted).forEach(running::add);
        return running;
    }
}
