import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

/**
 * Prints each class that is behind an XBean element in any of the given jar
 * folders. Such a class may still serve as a plain bean in other releases.
 */
public final class ElementClasses {
    private ElementClasses() {}

    public static void main(String[] args) throws IOException {
        Set<String> classes = new TreeSet<>();
        for (String folder : args) {
            classes.addAll(new XBeanMapping(new Release(Path.of(folder))).elements().values());
        }
        classes.forEach(System.out::println);
    }
}
