package arriero.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.Exchange;
import org.apache.camel.StreamCache;
import org.apache.camel.support.ObjectHelper;

/** Java's values as JSON. What only Java can have, such as a value's class, goes under `java`. */
final class Values {
    private Values() {}

    static Map<String, Object> exchange(Exchange exchange) throws IOException {
        var classes = new LinkedHashMap<String, Object>();
        var seen = new LinkedHashMap<String, Object>();
        seen.put("body", describe("body", exchange.getMessage().getBody(), classes));
        seen.put("headers", describeAll("headers", exchange.getMessage().getHeaders(), classes));
        seen.put("variables", describeAll("variables", exchange.getVariables(), classes));
        var properties = new TreeMap<>(exchange.getProperties());
        properties.keySet().removeIf(name -> name.startsWith("Camel"));
        seen.put("properties", describeAll("properties", properties, classes));
        if (exchange.getException() != null) seen.put("exception", exception(exchange.getException()));
        seen.put("java", classes);
        return seen;
    }

    static Map<String, Object> exception(Throwable failure) {
        var chain = new ArrayList<String>();
        for (var cause = failure; cause != null; cause = cause.getCause()) {
            chain.add(cause.getClass().getSimpleName() + ": " + cause.getMessage());
        }
        return new TreeMap<>(Map.of("class", failure.getClass().getName(), "java", chain));
    }

    static Map<String, String> httpHeaders(Map<String, List<String>> headers) {
        var joined = new TreeMap<String, String>();
        headers.forEach((name, values) -> joined.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
        return joined;
    }

    static Object bytes(byte[] bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notText) {
            return Map.of("$base64", Base64.getEncoder().encodeToString(bytes));
        }
    }

    private static Object describeAll(String section, Map<String, Object> values, Map<String, Object> classes)
            throws IOException {
        var described = new TreeMap<String, Object>();
        for (var entry : new TreeMap<>(values).entrySet()) {
            described.put(entry.getKey(), describe(section + "." + entry.getKey(), entry.getValue(), classes));
        }
        return described;
    }

    private static Object describe(String path, Object value, Map<String, Object> classes) throws IOException {
        if (value != null && !(value instanceof String)) classes.put(path, classOf(value));
        return plain(value);
    }

    private static String classOf(Object value) {
        var name = value.getClass().getSimpleName();
        if (!name.equals("LinkedCaseInsensitiveMap")) return name;
        return "row of " + ((Map<?, ?>) value).values().stream().map(v -> v == null ? "null" : classOf(v)).toList();
    }

    private static Object plain(Object value) throws IOException {
        if (value == null || value instanceof String || value instanceof Boolean) return value;
        if (value instanceof Number number) return number(number);
        if (value instanceof byte[] bytes) return bytes(bytes);
        if (value instanceof StreamCache cache) cache.reset();
        if (value instanceof InputStream stream) return bytes(stream.readAllBytes());
        if (value instanceof JsonNode node) return plain(new ObjectMapper().convertValue(node, Object.class));
        if (value.getClass() == Date.class) return Map.of("$date", ((Date) value).getTime());
        if (value instanceof Map<?, ?> map) {
            var copy = new LinkedHashMap<String, Object>();
            for (var entry : map.entrySet()) copy.put(String.valueOf(entry.getKey()), plain(entry.getValue()));
            return copy;
        }
        if (value instanceof Iterable || value instanceof Iterator || value.getClass().isArray()) {
            var copy = new ArrayList<Object>();
            for (var item : ObjectHelper.createIterable(value)) copy.add(plain(item));
            return copy;
        }
        return value.toString();
    }

    /** A number that a double would change is kept as its digits. */
    private static Object number(Number number) {
        double nearest = Double.parseDouble(number.toString());
        boolean exact = Double.isFinite(nearest)
                && BigDecimal.valueOf(nearest).compareTo(new BigDecimal(number.toString())) == 0;
        return exact ? (Object) nearest : Map.of("$number", number.toString());
    }
}
