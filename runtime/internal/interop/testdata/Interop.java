import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/** The Java side of the tests: ActiveMQ's client, and its broker. */
public final class Interop {
    public static void main(String[] none) throws Exception {
        Requests.serve((verb, a) -> switch (verb) {
            case "identify" -> Brokers.identify(a.get(0), a.get(1));
            case "start" -> Brokers.start(a.get(0));
            case "stop" -> Brokers.stop(a.get(0));
            case "checks" -> checks(a.get(0));
            case "check" -> check(a.get(0).split("\\."), a.get(1), a.get(2));
            case "exchange" -> Networks.exchange(a.get(0));
            case "leave" -> Networks.leave(a.get(0));
            case "reach" -> Networks.reach(a.get(0), a.get(1), Long.parseLong(a.get(2)));
            case "relay" -> Networks.relay(a.get(0), a.get(1), a.get(2), Integer.parseInt(a.get(3)));
            default -> throw new IllegalArgumentException(verb);
        });
    }

    private static List<String> checks(String group) throws Exception {
        return Arrays.stream(Class.forName(group).getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(method -> group + "." + method.getName()).sorted().toList();
    }

    private static List<String> check(String[] groupAndName, String url, String trustStore) throws Exception {
        try (Peer peer = (Peer) Class.forName(groupAndName[0]).getDeclaredConstructor().newInstance()) {
            peer.aim(url, trustStore);
            peer.getClass().getMethod(groupAndName[1]).invoke(peer);
            return List.of();
        } catch (InvocationTargetException e) {
            String line = Arrays.stream(e.getCause().getStackTrace())
                    .filter(frame -> frame.getClassName().equals(groupAndName[0])).map(String::valueOf).findFirst().orElse("");
            throw new IllegalStateException(line, e.getCause());
        }
    }
}
