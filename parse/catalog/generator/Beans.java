import java.beans.Introspector;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads the shape of a class by reflection. */
final class Beans {
    private static final Set<Class<?>> INTEGERS = Set.of(
            byte.class, short.class, int.class, long.class, Byte.class, Short.class, Integer.class, Long.class);
    private static final Set<Class<?>> FLOATS = Set.of(float.class, double.class, Float.class, Double.class);
    private static final Set<Class<?>> TEXTS = Set.of(
            String.class, char.class, Character.class, URI.class, URL.class, File.class, Class.class);

    private Beans() {}

    /** Returns property name to setter, inherited ones included. */
    static Map<String, Method> setters(Class<?> type) {
        // Among overloads, the one that takes text matters most to a configuration.
        Comparator<Method> preference = Comparator.comparing(Method::isBridge)
                .thenComparing(m -> !isScalar(m.getParameterTypes()[0]))
                .thenComparing(m -> m.getParameterTypes()[0] != String.class)
                .thenComparing(Method::toString);
        Map<String, Method> setters = new TreeMap<>();
        for (Method m : type.getMethods()) {
            if (m.getName().matches("set[A-Z]\\w*") && m.getParameterCount() == 1) {
                String name = Introspector.decapitalize(m.getName().substring("set".length()));
                setters.merge(name, m, (a, b) -> preference.compare(a, b) <= 0 ? a : b);
            }
        }
        return setters;
    }

    static String kind(Class<?> type) {
        if (type == boolean.class || type == Boolean.class) {
            return "bool";
        } else if (INTEGERS.contains(type)) {
            return "int";
        } else if (FLOATS.contains(type)) {
            return "float";
        } else if (TEXTS.contains(type) || type.isEnum()) {
            return "text";
        } else if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return "list";
        } else if (Map.class.isAssignableFrom(type)) {
            return "map";
        }
        return "object";
    }

    static boolean isScalar(Class<?> type) {
        return !List.of("list", "map", "object").contains(kind(type));
    }

    /** Returns the ActiveMQ superclasses and interfaces. */
    static Set<String> supertypes(Class<?> type) {
        Set<String> found = new TreeSet<>();
        collect(type, found);
        found.remove(type.getName());
        return found;
    }

    private static void collect(Class<?> type, Set<String> found) {
        if (type != null && type.getName().startsWith(Names.ACTIVEMQ)) {
            found.add(type.getName());
            collect(type.getSuperclass(), found);
            for (Class<?> parent : type.getInterfaces()) {
                collect(parent, found);
            }
        }
    }
}
