/** The short form of class names in the data files. */
final class Names {
    static final String ACTIVEMQ = "org.apache.activemq.";

    private Names() {}

    static String abbreviate(String className) {
        return className.startsWith(ACTIVEMQ) ? className.substring(ACTIVEMQ.length() - 1) : className;
    }

    static String expand(String className) {
        return className.startsWith(".") ? ACTIVEMQ + className.substring(1) : className;
    }
}
