package arriero.oracle;

import com.zaxxer.hikari.HikariDataSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** The throwaway PostgreSQL behind the bean `estado`. */
final class Database {
    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcTemplate jdbc = new JdbcTemplate(pool);
    /** Wrapped, so that a Camel that stops cannot close the pool under the next case. */
    private final DataSource shared = new DelegatingDataSource(pool);

    Database(String url) {
        pool.setJdbcUrl(url);
        pool.setMinimumIdle(1);
    }

    String url() {
        return pool.getJdbcUrl();
    }

    DataSource pool() {
        return shared;
    }

    void reset(String setUp) {
        jdbc.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public; " + setUp);
    }

    /** Each query's rows, with every value as PostgreSQL's own text. */
    List<List<Map<String, String>>> query(List<String> queries) {
        return queries.stream().map(this::rows).toList();
    }

    private List<Map<String, String>> rows(String query) {
        return jdbc.query(query, (result, index) -> {
            var row = new LinkedHashMap<String, String>();
            var columns = result.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) row.put(columns.getColumnLabel(i), result.getString(i));
            return row;
        });
    }
}
