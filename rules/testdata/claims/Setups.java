import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQSslConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.spring.SpringSslContext;
import org.apache.activemq.transport.TransportDisposedIOException;
import org.apache.activemq.transport.TransportFactory;
import org.apache.activemq.transport.http.HttpClientTransport;
import org.springframework.context.ApplicationContext;

/** Probes of what an example's files, jars and settings come to. */
public class Setups {
    private static final ActiveMQQueue ORDERS = new ActiveMQQueue("orders");

    public static int keys(Path folder) throws Exception {
        return properties(folder.resolve("application.properties")).size();
    }

    public static boolean compresses(Path folder) throws Exception {
        return TransportFactory.connect(new URI(url(folder))).narrow(HttpClientTransport.class).isUseCompression();
    }

    /** Looks for the URL's transport among the ActiveMQ jars that the pom declares. */
    public static String findTransport(Path folder) throws Exception {
        String pom = Files.readString(folder.resolve("pom.xml"));
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(java.io.File.pathSeparator)) {
            String artifact = Path.of(entry).getFileName().toString().replaceFirst("-\\d.*", "");
            if (!artifact.startsWith("activemq") || pom.contains(">" + artifact + "<")) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (var loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            var find = loader.loadClass(TransportFactory.class.getName()).getMethod("findTransportFactory", URI.class);
            return find.invoke(null, new URI(url(folder))).getClass().getSimpleName();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    public static boolean implementsImport(Path folder) throws Exception {
        var imported = Pattern.compile("import (\\S+);").matcher(Files.readString(folder.resolve("Sender.java")));
        imported.find();
        return List.of(ActiveMQConnectionFactory.class.getInterfaces()).stream().anyMatch(type -> type.getName().equals(imported.group(1)));
    }

    public static long idleTimeout(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            return broker(context, "a").getDestinationPolicy().getEntryFor(ORDERS).getInactiveTimeoutBeforeGC();
        }
    }

    public static String stockLogin(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            for (int attempt = 1; ; attempt++) {
                try (var connection = factory(broker(context, "mq")).createConnection("system", "manager")) {
                    connection.start();
                    return "accepted";
                } catch (Exception refusal) {
                    // TransportConnection.start hangs up without the reason if the login is refused before it returns.
                    if (attempt == 5 || !(refusal.getCause() instanceof TransportDisposedIOException)) {
                        throw refusal;
                    }
                }
            }
        }
    }

    public static long deadLettersAfterExpiry(Path folder) throws Exception {
        try (var context = Claims.load(folder); var connection = factory(broker(context, "mq")).createConnection()) {
            BrokerService broker = broker(context, "mq");
            connection.start();
            var session = connection.createSession(false, 1);
            session.createProducer(ORDERS).send(session.createMessage(), 2, 4, 200);
            Thread.sleep(300);
            session.createConsumer(ORDERS).receive(200);
            await(() -> broker.getDestination(ORDERS).getDestinationStatistics().getMessages().getCount() == 0);
            var letter = session.createConsumer(new ActiveMQQueue("ActiveMQ.DLQ")).receive(2000);
            return letter != null && letter.getJMSExpiration() == 0 ? 1 : 0;
        }
    }

    /** Counts the duplex bridges that are up between a and b. */
    public static long bridges(Path folder) throws Exception {
        try (var context = Claims.load(folder)) {
            var connectors = new ArrayList<>(broker(context, "a").getNetworkConnectors());
            connectors.addAll(broker(context, "b").getNetworkConnectors());
            Callable<Long> up = () -> connectors.stream().flatMap(c -> c.activeBridges().stream()).filter(b -> b.getRemoteBrokerName() != null).count();
            await(() -> up.call() == connectors.size());
            return up.call();
        }
    }

    /** Connects to a broker whose trusted certificate was made for another host. */
    public static String wrongCertificate(Path folder) throws Exception {
        String store = folder.resolve("store.p12").toString(), password = "throwaway";
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-genkeypair", "-keyalg", "EC",
            "-dname", "CN=other.invalid", "-keystore", store, "-storepass", password).redirectErrorStream(true).start().waitFor();
        var keys = new SpringSslContext();
        keys.setKeyStore(store);
        keys.setKeyStorePassword(password);
        keys.afterPropertiesSet();
        BrokerService broker = new BrokerService();
        broker.setPersistent(false);
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setSslContext(keys);
        broker.addConnector(url(folder).replaceFirst("\\?.*", ""));
        broker.start();
        var factory = new ActiveMQSslConnectionFactory(url(folder));
        factory.setTrustStore(store);
        factory.setTrustStorePassword(password);
        try (var connection = factory.createConnection()) {
            connection.start();
            return "connects";
        } finally {
            broker.stop();
        }
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < 400 && !condition.call(); i++) {
            Thread.sleep(50);
        }
    }

    private static BrokerService broker(ApplicationContext context, String name) {
        return context.getBeansOfType(BrokerService.class).values().stream().filter(b -> b.getBrokerName().equals(name)).findFirst().orElseThrow();
    }

    private static ActiveMQConnectionFactory factory(BrokerService broker) {
        return new ActiveMQConnectionFactory(broker.getVmConnectorURI() + "?create=false");
    }

    private static String url(Path folder) throws Exception {
        return properties(folder.resolve("jndi.properties")).getProperty("java.naming.provider.url");
    }

    private static Properties properties(Path file) throws Exception {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            properties.load(in);
        }
        return properties;
    }
}
