package arriero.oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The working directory, holding only a case's files. It is also on the classpath, as under `camel run`. */
final class Folder {
    static final String ROUTES = "case.camel.yaml";

    private final Path root = Path.of("").toAbsolutePath();
    private final Map<String, String> given;

    Folder(Map<String, String> files, String routes) throws IOException {
        if (!root.endsWith("oracle-case")) throw new IllegalStateException("Refusing to empty " + root + ": use record.sh");
        try (var paths = Files.walk(root)) {
            for (var path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
        }
        given = new HashMap<>(files);
        given.put(ROUTES, routes);
        for (var file : given.entrySet()) {
            var path = root.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
    }

    String path() {
        return root.toString();
    }

    boolean has(String file) {
        return Files.exists(root.resolve(file));
    }

    /** The content of each new or changed file, and null for each one that is gone. */
    Map<String, Object> changes() throws IOException {
        var changes = new TreeMap<String, Object>();
        given.keySet().stream().filter(name -> !has(name)).forEach(name -> changes.put(name, null));
        try (var paths = Files.walk(root)) {
            for (var path : paths.filter(Files::isRegularFile).toList()) {
                var name = root.relativize(path).toString();
                var content = Values.bytes(Files.readAllBytes(path));
                if (!content.equals(given.get(name))) changes.put(name, content);
            }
        }
        return changes;
    }
}
