import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;

/** Lists the URL options in Artemis' jars, as "reader option" joined by commas. */
public class ArtemisOptions {
    public static String list(Path unused) throws Exception {
        Set<String> acceptor = new TreeSet<>(TransportConstants.ALLOWABLE_ACCEPTOR_KEYS);
        acceptor.addAll(setters("protocol.amqp.broker.ProtonProtocolManager", "core.protocol.openwire.OpenWireProtocolManager",
                "core.protocol.mqtt.MQTTProtocolManager", "core.protocol.stomp.StompProtocolManager", "core.protocol.core.impl.CoreProtocolManager"));
        Set<String> factory = setters("jms.client.ActiveMQConnectionFactory", "core.client.impl.ServerLocatorImpl", "uri.JMSConnectionOptions");
        // Acceptors and connectors are also handed the names outside their lists, and read some.
        Set<String> other = new TreeSet<>();
        for (Field field : TransportConstants.class.getFields()) {
            if (field.get(null) instanceof String name && !field.getName().contains("DEFAULT") && name.matches("[a-z][\\w-]*")) {
                other.add(name);
            }
        }
        List.of(acceptor, factory, TransportConstants.ALLOWABLE_CONNECTOR_KEYS).forEach(other::removeAll);
        return lines("acceptor", acceptor) + lines("connector", TransportConstants.ALLOWABLE_CONNECTOR_KEYS) + lines("factory", factory) + lines("other", other);
    }

    private static String lines(String reader, Collection<String> names) {
        StringBuilder text = new StringBuilder();
        new TreeSet<>(names).forEach(name -> text.append(reader + " " + name + ","));
        return text.toString();
    }

    private static Set<String> setters(String... classes) throws Exception {
        Set<String> names = new TreeSet<>();
        for (String name : classes) {
            for (Method method : Class.forName("org.apache.activemq.artemis." + name).getMethods()) {
                if (method.getName().startsWith("set") && method.getParameterCount() == 1 && !Modifier.isStatic(method.getModifiers())) {
                    Class<?> type = method.getParameterTypes()[0];
                    if (type.isPrimitive() || type.isEnum() || type == String[].class || type.getPackageName().equals("java.lang")) {
                        names.add(java.beans.Introspector.decapitalize(method.getName().substring(3)));
                    }
                }
            }
        }
        return names;
    }
}
