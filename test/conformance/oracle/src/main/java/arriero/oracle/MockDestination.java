package arriero.oracle;

import arriero.oracle.Oracle.Reply;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/** A loopback HTTP server that gives a case's replies in turn, repeating the last, and keeps the requests. */
final class MockDestination implements AutoCloseable {
    private final List<Map<String, Object>> requests = new CopyOnWriteArrayList<>();
    private final List<Reply> replies;
    private HttpServer server;

    MockDestination(List<Reply> replies) throws IOException {
        this.replies = replies;
        if (replies.isEmpty()) return;
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String address() {
        return server == null ? "" : "127.0.0.1:" + server.getAddress().getPort();
    }

    List<Map<String, Object>> requests() {
        return requests;
    }

    private void answer(HttpExchange call) throws IOException {
        var reply = replies.get(Math.min(requests.size(), replies.size() - 1));
        var request = new LinkedHashMap<String, Object>();
        request.put("line", call.getRequestMethod() + " " + call.getRequestURI());
        request.put("headers", Values.httpHeaders(call.getRequestHeaders()));
        request.put("body", Values.bytes(call.getRequestBody().readAllBytes()));
        requests.add(request);

        LockSupport.parkNanos(reply.delay() * 1_000_000L);
        var body = reply.body().getBytes(StandardCharsets.UTF_8);
        reply.headers().forEach(call.getResponseHeaders()::add);
        call.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
        call.getResponseBody().write(body);
        call.close();
    }

    @Override
    public void close() {
        if (server != null) server.stop(0);
    }
}
