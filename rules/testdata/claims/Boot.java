import jakarta.jms.ConnectionFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;

/** Starts Spring Boot on an example and says what its factory has. Nothing connects. */
public class Boot {
    @EnableAutoConfiguration
    static class Application {}

    public static String url(Path folder) throws Exception {
        return ask(folder, context -> factory(context).getBrokerURL());
    }

    public static String user(Path folder) throws Exception {
        return ask(folder, context -> "user " + factory(context).getUserName());
    }

    public static String sendTimeout(Path folder) throws Exception {
        return ask(folder, context -> factory(context).getSendTimeout() + " ms");
    }

    public static String followsKey(Path folder) throws Exception {
        return ask(folder, context -> {
            String key = context.getEnvironment().getRequiredProperty("spring.activemq.broker-url");
            return key.equals(factory(context).getBrokerURL()) ? "follows the key" : "ignores the key";
        });
    }

    public static String beans(Path folder) throws Exception {
        return ask(folder, context -> {
            List<String> factories = context.getBeansOfType(ConnectionFactory.class).values().stream()
                    .map(factory -> factory.getClass().getSimpleName()).toList();
            return "factories " + factories + ", " + context.getBeansOfType(JmsTemplate.class).size() + " templates";
        });
    }

    private static ActiveMQConnectionFactory factory(ApplicationContext context) {
        ConnectionFactory bean = context.getBean(ConnectionFactory.class);
        return (ActiveMQConnectionFactory) (bean instanceof CachingConnectionFactory cache ? cache.getTargetConnectionFactory() : bean);
    }

    private static String ask(Path folder, Function<ApplicationContext, String> question) throws Exception {
        try (URLClassLoader loader = classPathOf(folder)) {
            List<Class<?>> sources = new ArrayList<>(List.of(Application.class));
            Path code = folder.resolve("JmsConfig.java");
            if (Files.exists(code)) {
                if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", code.toString()) != 0) {
                    return "does not compile";
                }
                sources.add(loader.loadClass("JmsConfig"));
            }
            SpringApplication application = new SpringApplication(new DefaultResourceLoader(loader), sources.toArray(Class<?>[]::new));
            application.setWebApplicationType(WebApplicationType.NONE);
            application.setRegisterShutdownHook(false);
            try (ConfigurableApplicationContext context = application.run()) {
                return question.apply(context);
            }
        }
    }

    /** Holds the example's files, and hides pooled-jms unless its pom.xml declares it. */
    private static URLClassLoader classPathOf(Path folder) throws Exception {
        Path pom = folder.resolve("pom.xml");
        boolean pooled = Files.exists(pom) && Files.readString(pom).contains("<artifactId>pooled-jms</artifactId>");
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Boot.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!pooled && name.startsWith("org.messaginghub.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
    }
}
