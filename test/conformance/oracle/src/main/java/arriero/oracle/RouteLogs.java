package arriero.oracle;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Keeps the lines that routes write with the `log` step and endpoint, and none of Camel's own. */
final class RouteLogs extends Handler {
    private static final Map<String, String> LEVELS = Map.of("INFO", "INFO", "WARNING", "WARN", "SEVERE", "ERROR");
    private static final List<String> WRITERS =
            List.of("org.apache.camel.processor.LogProcessor", "org.apache.camel.support.processor.CamelLogProcessor");

    private final List<String> lines = new CopyOnWriteArrayList<>();

    static RouteLogs install() {
        var logs = new RouteLogs();
        LogManager.getLogManager().reset();
        Logger.getLogger("").addHandler(logs);
        return logs;
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    void clear() {
        lines.clear();
    }

    @Override
    public void publish(LogRecord record) {
        // The caller of Camel's logging helper tells who wrote the line; a logger's name can be anything.
        var caller = StackWalker.getInstance().walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                .filter(name -> name.startsWith("org.apache.camel.") && !name.endsWith(".CamelLogger"))
                .findFirst());
        if (WRITERS.contains(caller.orElse(""))) lines.add(LEVELS.get(record.getLevel().getName()) + " " + record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
