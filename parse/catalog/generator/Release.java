import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars of one release: their classes and their META-INF/services files. */
final class Release {
    final ClassLoader loader;
    private final List<Path> jars;

    Release(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            jars = files.filter(f -> f.toString().endsWith(".jar")).sorted().toList();
        }
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    boolean has(String className) {
        return loader.getResource(className.replace('.', '/') + ".class") != null;
    }

    Class<?> load(String className) throws ClassNotFoundException {
        return Class.forName(className, false, loader);
    }

    /** Returns the service files directly in a folder, by name, merged over all jars. */
    Map<String, Properties> services(String folder) throws IOException {
        String prefix = "META-INF/services/" + folder + "/";
        Map<String, Properties> found = new TreeMap<>();
        for (Path jar : jars) {
            if (!jar.getFileName().toString().startsWith("activemq-")) {
                continue;
            }
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    String path = entry.getName();
                    if (entry.isDirectory() || !path.startsWith(prefix) || path.indexOf('/', prefix.length()) >= 0) {
                        continue;
                    }
                    try (InputStream in = zip.getInputStream(entry)) {
                        found.computeIfAbsent(path.substring(prefix.length()), k -> new Properties()).load(in);
                    }
                }
            }
        }
        return found;
    }
}
