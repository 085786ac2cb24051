package io.taintwise.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The packaged server, as a process of its own on loopback. */
public final class Served implements AutoCloseable {
  /** One answer. */
  public record Answer(int status, HttpHeaders headers, String body) {
    public String type() {
      return headers.firstValue("Content-Type").orElse("");
    }

    public JsonNode json() {
      return Fixtures.json(body);
    }
  }

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final int port = freePort();
  private final Path log;
  private final Process process;

  /**
   * Runs in the folder, so its {@code rules}, {@code policies} and {@code data} are the defaults.
   */
  public Served(Path folder, Object... flags) {
    this(folder, UnaryOperator.identity(), flags);
  }

  public Served(Path folder, UnaryOperator<ProcessBuilder> launch, Object... flags) {
    log = folder.resolve("serve-" + port + ".log");
    try {
      process =
          launch
              .apply(
                  Packaged.command(
                      folder,
                      Stream.concat(Stream.of("serve", "--port", port), Stream.of(flags)).toList()))
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  public Served ready() {
    return awaiting("/q/health/ready");
  }

  public Served awaiting(String path) {
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(() -> !process.isAlive() || get(path).status() == 200);
    assertThat(process.isAlive()).as(log()).isTrue();
    return this;
  }

  /** Waits for another process to get there. The limit only ends a test that has failed. */
  public static void eventually(Runnable assertion) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(50))
        .untilAsserted(assertion::run);
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  public int port() {
    return port;
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public String log() {
    return Fixtures.read(log);
  }

  public Answer get(String path) {
    return send("GET", path, "");
  }

  public Answer post(String path, String body) {
    return send("POST", path, body);
  }

  public Answer send(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .timeout(Duration.ofMinutes(2))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    try {
      HttpResponse<String> response =
          CLIENT.send(
              (headers.length == 0 ? request : request.headers(headers)).build(),
              HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    } catch (InterruptedException fault) {
      throw new IllegalStateException(fault);
    }
  }

  /** As {@code kill -9}. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public int exitStatus() {
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
