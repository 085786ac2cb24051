package io.taintwise.cli.options;

import static io.taintwise.problem.Refusal.Cause.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.cli.Streams;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A running service, for the commands that can ask one. */
public final class ServerOption {
  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "Ask a running service in place of reading files. Its token goes in $TAINTWISE_TOKEN.")
  private @Nullable URI server;

  public boolean isGiven() {
    return server != null;
  }

  /** Copies the answer to standard output, and returns its headers. */
  public HttpHeaders ask(
      String path, Map<String, List<String>> query, @Nullable BodyPublisher body, Streams streams) {
    return send(
        path,
        query,
        body,
        answer -> {
          String text = new String(answer.body().readAllBytes(), UTF_8);
          streams.print(out -> text.lines().map(Terminal::safe).forEach(out::println));
          return answer.headers();
        });
  }

  /** For an answer that may not fit in memory. */
  public <T> T fetch(
      String path, Map<String, List<String>> query, IOFunction<InputStream, T> reading) {
    return send(path, query, null, answer -> reading.apply(new BufferedInputStream(answer.body())));
  }

  private <T> T send(
      String path,
      Map<String, List<String>> query,
      @Nullable BodyPublisher body,
      IOFunction<HttpResponse<InputStream>, T> reading) {
    StringJoiner parameters = new StringJoiner("&");
    query.forEach(
        (name, values) -> values.forEach(each -> parameters.add(name + "=" + encoded(each))));
    try {
      URI uri =
          URI.create(String.valueOf(server).replaceFirst("/+$", "") + path + "?" + parameters);
      HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(Duration.ofMinutes(30));
      String token = System.getenv("TAINTWISE_TOKEN");
      if (token != null && token.strip().matches("[!-~]+")) {
        request.header("Authorization", "Bearer " + token.strip());
      }
      HttpResponse<InputStream> answer =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(Duration.ofSeconds(10))
              .build()
              .send(
                  (body == null ? request : request.POST(body)).build(),
                  HttpResponse.BodyHandlers.ofInputStream());
      if (answer.statusCode() != 200) {
        throw refusal(answer.statusCode(), answer.body().readAllBytes());
      }
      return reading.apply(answer);
    } catch (IOException | InterruptedException | IllegalArgumentException fault) {
      String why = requireNonNullElse(fault.getMessage(), "nothing is listening there");
      throw new Refusal(UNAVAILABLE, "cannot ask " + server + ": " + why);
    }
  }

  /** One that a gate depends on. */
  public static String header(HttpHeaders headers, String name) {
    String missing = "the server's answer has no " + name + "; is it an older release?";
    return headers.firstValue(name).orElseThrow(() -> new Refusal(UNAVAILABLE, missing));
  }

  public static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Refusal refusal(int status, byte[] body) {
    List<Problem> errors = new ArrayList<>();
    for (JsonNode each : Json.parse(body).path("errors")) {
      Function<String, String> text = name -> each.path(name).asText("");
      Problem problem =
          Problem.at(text.apply("source"), each.path("line").asInt(), text.apply("message"));
      errors.add(problem.about(text.apply("object"), text.apply("field")));
    }
    return new Refusal(
        status == 500 ? Refusal.Cause.RULES : UNAVAILABLE,
        errors.isEmpty()
            ? List.of(Problem.of(server + " answered with status " + status))
            : errors);
  }
}
