import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.activemq.broker.BrokerFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;

/** Runs real brokers. */
public final class Brokers {
    private static final Map<String, BrokerService> running = new ConcurrentHashMap<>();

    /** Runs one file's broker until the input ends. */
    public static void main(String[] file) throws Exception {
        start(file[0]);
        System.in.read();
        Runtime.getRuntime().halt(0);
    }

    /** Returns the name and the URL of each listener. */
    static List<String> start(String file) throws Exception {
        BrokerFactory.setStartDefault(false);
        BrokerService broker = BrokerFactory.createBroker(new URI("xbean:" + new File(file).toURI()));
        if (broker.isUseJmx()) {
            throw new IllegalArgumentException(file + " leaves JMX on");
        }
        List<String> listeners = new ArrayList<>();
        for (TransportConnector listener : broker.getTransportConnectors()) {
            URI uri = listener.getUri();
            if (!"127.0.0.1".equals(uri.getHost()) || listener.getDiscoveryUri() != null) {
                throw new IllegalArgumentException(file + " reaches beyond loopback with " + uri);
            }
            listeners.addAll(List.of(listener.getName(), uri.getScheme() + "://" + uri.getAuthority()));
        }
        running.put(file, broker);
        broker.start();
        return listeners;
    }

    static List<String> stop(String file) throws Exception {
        running.remove(file).stop();
        return List.of();
    }

    /** Makes two PEM files this JVM's key and its trust. It must come before any use of TLS. */
    static List<String> identify(String certificateFile, String keyFile) throws Exception {
        final String path = new File("identity.p12").getAbsolutePath(), password = "throwaway";
        byte[] key = Base64.getMimeDecoder().decode(Files.readString(Path.of(keyFile)).replaceAll("-----.*-----", ""));
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream in = new FileInputStream(certificateFile); OutputStream out = new FileOutputStream(path)) {
            Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(in)};
            store.setKeyEntry("loopback", KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(key)), password.toCharArray(), chain);
            store.store(out, password.toCharArray());
        }
        for (String property : List.of("javax.net.ssl.keyStore", "javax.net.ssl.trustStore")) {
            System.setProperty(property, path);
            System.setProperty(property + "Password", password);
        }
        return List.of();
    }
}
