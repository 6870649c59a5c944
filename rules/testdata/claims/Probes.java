import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs probes on the rules' examples. Each line of the file that it is given is
 * "Class.method folder"; each line that it prints is what that method returned,
 * or "throws" with the causes.
 */
public class Probes {
    public static void main(String[] args) throws Exception {
        PrintStream results = System.out;
        System.setOut(System.err);
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] parts = line.split("[. ]", 3);
            String result;
            try {
                result = String.valueOf(Class.forName(parts[0]).getMethod(parts[1], Path.class).invoke(null, Path.of(parts[2])));
            } catch (Throwable failure) {
                result = causes(failure.getCause() == null ? failure : failure.getCause());
            }
            results.println(result.replaceAll("\\s+", " "));
        }
        results.flush();
        Runtime.getRuntime().halt(0);
    }

    static String causes(Throwable failure) {
        StringBuilder text = new StringBuilder("throws");
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            text.append(" ").append(cause);
        }
        return text.toString();
    }
}
