package io.taintwise.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.taintwise.kube.ApiServer;
import io.taintwise.kube.access.Endpoint;
import io.taintwise.kube.access.Login;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A plain HTTP server on loopback that answers as the test says, and remembers what it was asked.
 */
public final class MockApiServer implements AutoCloseable {
  public final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public MockApiServer(HttpHandler handler) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange);
          handler.handle(exchange);
        });
    server.start();
  }

  public static void answer(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public ApiServer client() {
    return new ApiServer(
        new Endpoint(
            URI.create(url()),
            "",
            false,
            "",
            null,
            "default",
            Map.of(),
            () -> new Login.Proof("", "", "")));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
