import java.lang.reflect.Method;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.transport.failover.FailoverTransport;
import org.apache.activemq.util.IntrospectionSupport;
import org.apache.activemq.util.URISupport;

/** Says what the factory and the transports read from URLs. It resolves and dials nothing. */
public final class ReadURL extends ActiveMQConnectionFactory {
    private static final Set<String> LISTS = Set.of("failover", "fanout", "static");
    private static final Map<String, Object> taken = new TreeMap<>();
    private static final FailoverTransport failover = new FailoverTransport();

    public static void main(String[] args) throws Exception {
        ReadURL factory = new ReadURL();
        Requests.serve((verb, urls) -> {
            List<String> answers = new ArrayList<>();
            for (String url : urls) {
                try {
                    taken.clear();
                    factory.setBrokerURL(url);
                    answers.add(taken + " " + describe(new URI(factory.getBrokerURL())));
                } catch (Exception refusal) {
                    answers.add("refused: " + refusal);
                }
            }
            return answers;
        });
    }

    /** Takes every "jms." option, whatever its name. */
    @Override
    public boolean buildFromMap(Map<String, Object> options) {
        taken.putAll(options);
        options.clear();
        return !taken.isEmpty();
    }

    private static String describe(URI uri) throws Exception {
        if (uri.getScheme() == null) {
            throw new IllegalArgumentException("no scheme");
        }
        if (!LISTS.contains(uri.getScheme())) {
            if (uri.getHost() == null) {
                throw new IllegalArgumentException("no host");
            }
            Map<String, String> options = new TreeMap<>(URISupport.parseParameters(uri));
            // No transport has such a setter, so TransportFactory.doConnect would throw.
            if (!taken.isEmpty() && options.keySet().stream().anyMatch(name -> name.startsWith("jms.") || name.isEmpty())) {
                throw new IllegalArgumentException("the factory left its options behind");
            }
            return uri.getScheme() + " " + uri.getHost() + " " + uri.getPort() + " " + options;
        }
        URISupport.CompositeData list = URISupport.parseComposite(uri);
        Map<String, String> options = new TreeMap<>(list.getParameters());
        String nested = uri.getScheme().equals("failover")
                ? URISupport.createQueryString(IntrospectionSupport.extractProperties(options, "nested.")) : "";
        Method addNested = FailoverTransport.class.getDeclaredMethod("addExtraQueryOptions", URI.class);
        addNested.setAccessible(true);
        List<String> members = new ArrayList<>();
        for (URI member : list.getComponents()) {
            // An empty member is one that never connects.
            if (!member.toString().isEmpty()) {
                failover.setNestedExtraQueryOptions(nested);
                members.add(describe((URI) addNested.invoke(failover, member)));
            }
        }
        return uri.getScheme() + " " + members + " " + options;
    }
}
