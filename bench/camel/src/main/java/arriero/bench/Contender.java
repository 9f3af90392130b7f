package arriero.bench;

import com.zaxxer.hikari.HikariDataSource;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import org.apache.camel.CamelContext;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.main.Main;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Usage: Contender ROUTE_FILE… It listens on PORT, and with JDBC_URL it has the bean `estado`. */
public final class Contender extends Main {
    /** One for each connection of the load, so that no request waits for a thread. */
    private static final int WORKERS = 64;
    private static final int DATABASE_CONNECTIONS = 10;

    public static void main(String[] routeFiles) throws Exception {
        // One line an event at INFO, as in Arriero, with no search of the stack for the caller.
        System.setProperty("java.util.logging.SimpleFormatter.format", "%1$tFT%1$tT %4$s %5$s%6$s%n");
        var main = new Contender();
        main.configure()
                .withRoutesIncludePattern("file:" + String.join(",file:", routeFiles))
                .withStreamCachingEnabled(false)
                .withJmxEnabled(false);
        var url = System.getenv("JDBC_URL");
        if (url != null) Database.bind(main, url);
        main.run();
    }

    @Override
    protected CamelContext createCamelContext() {
        var context = super.createCamelContext();
        var configuration = new VertxPlatformHttpServerConfiguration();
        configuration.setBindHost("127.0.0.1");
        configuration.setBindPort(Integer.parseInt(System.getenv("PORT")));
        var server = new VertxPlatformHttpServer(configuration);
        server.setVertx(Vertx.vertx(new VertxOptions().setWorkerPoolSize(WORKERS)));
        try {
            context.addService(server);
        } catch (Exception failure) {
            throw new IllegalStateException("The HTTP server did not start", failure);
        }
        return context;
    }

    /** A class of its own, so that a route with no database loads none of this. */
    private static final class Database {
        static void bind(Main main, String url) {
            var pool = new HikariDataSource();
            pool.setJdbcUrl(url);
            pool.setMaximumPoolSize(DATABASE_CONNECTIONS);
            main.bind("estado", pool);
            main.bind("transactionManager", new DataSourceTransactionManager(pool));
        }
    }
}
