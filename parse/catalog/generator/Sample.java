import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes the facts of one release, one tab-separated row each, for Merge.
 * Arguments: the jar folder, the class list, the run number, the output file.
 */
public final class Sample {
    /** In 5.6 the levelDB element extends a class that only a vendor's repository had. */
    private static final String VENDOR_LEVELDB = "org/fusesource/mq/leveldb/";

    /** 5.1 bundles these classes without Camel, and no element names them yet. */
    private static final String CAMEL = Names.ACTIVEMQ + "camel.";

    private final Release release;
    private final XBeanMapping xbean;
    private final Defaults defaults;
    private final List<String> rows = new ArrayList<>();

    private Sample(Release release, int run) throws IOException {
        this.release = release;
        this.xbean = new XBeanMapping(release);
        this.defaults = new Defaults(release, run);
    }

    public static void main(String[] args) {
        // Exits explicitly, as some constructors leave threads behind.
        try {
            Release release = new Release(Path.of(args[0]));
            Thread.currentThread().setContextClassLoader(release.loader);
            Sample sample = new Sample(release, Integer.parseInt(args[2]));
            sample.read(Files.readAllLines(Path.of(args[1])));
            Files.write(Path.of(args[3]), sample.rows);
            System.exit(0);
        } catch (Throwable e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void read(List<String> classList) throws Exception {
        schemes("transport", "org/apache/activemq/transport");
        schemes("discovery", "org/apache/activemq/transport/discoveryagent");

        Set<String> classes = new TreeSet<>();
        xbean.elements().forEach((element, className) -> {
            row("element", element, Names.abbreviate(className));
            classes.add(className);
        });
        for (String line : classList) {
            if (!line.isBlank() && !line.startsWith("#") && release.has(Names.expand(line))) {
                classes.add(Names.expand(line));
            }
        }
        List<String> unreadable = new ArrayList<>();
        for (String className : classes) {
            try {
                describe(release.load(className));
            } catch (ClassNotFoundException | LinkageError e) {
                if (String.valueOf(e.getMessage()).startsWith(VENDOR_LEVELDB)) {
                    row("as-next-release", Names.abbreviate(className));
                } else if (!className.startsWith(CAMEL) || xbean.elements().containsValue(className)) {
                    unreadable.add(className + " (" + e + ")");
                }
            }
        }
        // Going on would turn each property of these classes into a false alarm.
        if (!unreadable.isEmpty()) {
            throw new IOException("a jar is missing; cannot read\n" + String.join("\n", unreadable));
        }
    }

    private void schemes(String section, String folder) throws IOException {
        release.services(folder).forEach((scheme, file) -> {
            if (file.containsKey("class")) {
                row(section, scheme, Names.abbreviate(file.getProperty("class").trim()));
            }
        });
    }

    private void describe(Class<?> type) throws ClassNotFoundException {
        String name = Names.abbreviate(type.getName());
        List<String> elements = new ArrayList<>();
        xbean.elements().forEach((element, className) -> {
            if (className.equals(type.getName())) {
                elements.add(element);
            }
        });

        row("class", name);
        if (!defaults.canInstantiate(type)) {
            row("no-instance", name);
        }
        Beans.supertypes(type).forEach(parent -> row("is", name, Names.abbreviate(parent)));
        for (String element : elements) {
            row("xbean", name, element);
            xbean.aliases(element).forEach((alias, property) -> row("alias", name, alias, property));
        }

        Map<String, Method> setters = Beans.setters(type);
        setters.forEach((property, setter) -> {
            Class<?> valueType = setter.getParameterTypes()[0];
            boolean takesSize = elements.stream().anyMatch(element -> xbean.takesSize(element, property));
            String kind = takesSize ? "size" : Beans.kind(valueType);
            String flag = setter.isAnnotationPresent(Deprecated.class) ? ",deprecated" : "";
            row("property", name, property, kind + flag, typeName(valueType));
            defaults.of(type, setter).ifPresent(value -> row("default", name, property, value));
        });
        for (Map.Entry<String, String> parameter : xbean.constructorParameters(type.getName()).entrySet()) {
            if (!setters.containsKey(parameter.getKey())) {
                Class<?> valueType = typeNamed(parameter.getValue());
                row("property", name, parameter.getKey(), Beans.kind(valueType) + ",constructor", typeName(valueType));
            }
        }
    }

    private Class<?> typeNamed(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return typeNamed(name.substring(0, name.length() - 2)).arrayType();
        }
        for (Class<?> primitive : List.of(boolean.class, byte.class, short.class, int.class, long.class, float.class, double.class)) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        return release.load(name);
    }

    private static String typeName(Class<?> type) {
        return Names.abbreviate(type.getTypeName());
    }

    private void row(String... fields) {
        rows.add(String.join("\t", fields));
    }
}
