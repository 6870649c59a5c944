import java.io.File;
import java.nio.file.Path;
import org.apache.activemq.broker.BrokerService;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.xml.XmlBeanDefinitionReader;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.FileSystemResource;

/** Loads examples on ActiveMQ Classic and Spring. */
public class Claims extends Probes {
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
}
