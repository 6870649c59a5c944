import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import javax.net.SocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Reads defaults from fresh instances, which are never started or connected. */
final class Defaults {
    private final Release release;
    private final int run;
    private final String hostName;

    Defaults(Release release, int run) throws UnknownHostException {
        this.hostName = InetAddress.getLocalHost().getHostName();
        this.release = release;
        this.run = run;
    }

    /** Returns the default of a scalar property as one line of text. */
    Optional<String> of(Class<?> type, Method setter) {
        if (!Beans.isScalar(setter.getParameterTypes()[0])) {
            return Optional.empty();
        }
        // Two instances disagree on a counter or an identity hash.
        Optional<String> value = readFresh(type, setter);
        return value.equals(readFresh(type, setter)) ? value.filter(text -> !describesMachine(text)) : Optional.empty();
    }

    boolean canInstantiate(Class<?> type) {
        return instantiate(type) != null;
    }

    /** Uses a new instance for each property, as a lazy getter may set other fields. */
    private Optional<String> readFresh(Class<?> type, Method setter) {
        try {
            Object bean = instantiate(type);
            Object value = bean == null ? null : read(bean, setter);
            if (value == null || !Beans.isScalar(value.getClass())) {
                return Optional.empty();
            }
            String text = value instanceof File file ? file.getPath().replace('\\', '/') : value.toString();
            return text.matches("(?s).*\\p{Cntrl}.*") ? Optional.empty() : Optional.of(text);
        } catch (Exception | LinkageError e) {
            return Optional.empty(); // the getter needs a configured or running object
        }
    }

    /** Catches what two runs on one machine have in common. */
    private boolean describesMachine(String text) {
        return text.equals(hostName) && !text.equals("localhost")
                || text.contains(System.getProperty("java.version"))
                || text.equals(KeyStore.getDefaultType())
                || text.equals(KeyManagerFactory.getDefaultAlgorithm())
                || text.equals(TrustManagerFactory.getDefaultAlgorithm());
    }

    private static Object read(Object bean, Method setter) throws ReflectiveOperationException {
        String suffix = setter.getName().substring("set".length());
        for (Method m : bean.getClass().getMethods()) {
            if (m.getParameterCount() == 0 && (m.getName().equals("get" + suffix) || m.getName().equals("is" + suffix))) {
                m.setAccessible(true);
                return m.invoke(bean);
            }
        }
        for (Class<?> c = bean.getClass(); c != null; c = c.getSuperclass()) {
            for (Field f : c.getDeclaredFields()) {
                if (f.getName().equalsIgnoreCase(suffix) && !Modifier.isStatic(f.getModifiers())) {
                    f.setAccessible(true);
                    return f.get(bean);
                }
            }
        }
        return null;
    }

    private Object instantiate(Class<?> type) {
        if (!type.getName().startsWith(Names.ACTIVEMQ)) {
            return null; // a socket's defaults belong to the operating system
        }
        boolean isTransport = type.getName().startsWith(Names.ACTIVEMQ + "transport.");
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(constructors, Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
                .thenComparing(Constructor::toString));
        for (Constructor<?> constructor : constructors) {
            if (constructor.isSynthetic() || constructor.getParameterCount() > 0 && !isTransport) {
                continue;
            }
            try {
                Class<?>[] types = constructor.getParameterTypes();
                Object[] arguments = new Object[types.length];
                for (int i = 0; i < types.length; i++) {
                    arguments[i] = argument(types[i]);
                }
                constructor.setAccessible(true);
                return constructor.newInstance(arguments);
            } catch (Exception | LinkageError e) {
                // Try the next constructor.
            }
        }
        return null;
    }

    /** Invents an argument for a transport. What varies with the run is not taken for a default. */
    private Object argument(Class<?> type) throws Exception {
        if (type == URI.class) {
            return new URI("tcp://127.0.0.1:" + run);
        } else if (type == SocketFactory.class) {
            return SocketFactory.getDefault();
        } else if (type == SSLSocketFactory.class) {
            return SSLSocketFactory.getDefault();
        } else if (type == boolean.class) {
            return false;
        } else if (type.getName().endsWith(".Socket") || type.getName().endsWith(".SSLSocket")) {
            throw new IllegalArgumentException("this constructor is for an accepted connection");
        }
        for (String format : new String[] {".openwire.OpenWireFormat", ".transport.xstream.XStreamWireFormat"}) {
            if (type.getName().endsWith("WireFormat") && release.has(Names.expand(format))) {
                Class<?> candidate = release.load(Names.expand(format));
                if (type.isAssignableFrom(candidate)) {
                    return candidate.getConstructor().newInstance();
                }
            }
        }
        return null;
    }
}
