import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.activemq.broker.BrokerService;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.xml.XmlBeanDefinitionReader;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.FileSystemResource;

/**
 * Runs probes on the rules' examples. Each line of the file that it is given is
 * "Class.method folder"; each line that it prints is what that method returned,
 * or "throws" with the causes.
 */
public class Claims {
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

    /** The probe for "will not start": returns "starts" or throws. */
    public static String start(Path folder) throws Exception {
        load(folder).close();
        return "starts";
    }

    /** Loads all XML files of a folder as one context, whose brokers start. */
    static GenericApplicationContext load(Path folder) throws Exception {
        File[] files = folder.toFile().listFiles((dir, name) -> name.endsWith(".xml") && !name.equals("pom.xml"));
        java.util.Arrays.sort(files);
        return load(folder, files);
    }

    static GenericApplicationContext load(Path folder, File... files) throws Exception {
        GenericApplicationContext context = new GenericApplicationContext();
        XmlBeanDefinitionReader reader = new XmlBeanDefinitionReader(context);
        for (File file : files) {
            reader.loadBeanDefinitions(new FileSystemResource(file));
        }
        context.getBeanFactory().addBeanPostProcessor(new BeanPostProcessor() {
            @Override
            public Object postProcessBeforeInitialization(Object bean, String name) {
                if (bean instanceof BrokerService broker) {
                    broker.getManagementContext().setCreateConnector(false);
                    broker.setUseShutdownHook(false);
                    broker.setDataDirectoryFile(folder.resolve("data").toFile());
                }
                return bean;
            }
        });
        context.refresh();
        return context;
    }

    static String causes(Throwable failure) {
        StringBuilder text = new StringBuilder("throws");
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            text.append(" ").append(cause);
        }
        return text.toString();
    }
}
