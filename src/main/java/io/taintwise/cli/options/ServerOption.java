package io.taintwise.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.cli.Streams;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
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
import java.util.List;
import java.util.Map;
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

  /** Parses a part of the service's response. */
  public interface Reading<A, T> {
    T read(A answer) throws IOException;
  }

  /** For an answer that may not fit in memory. */
  public <T> T fetch(
      String path, Map<String, List<String>> query, Reading<InputStream, T> reading) {
    return send(path, query, null, answer -> reading.read(new BufferedInputStream(answer.body())));
  }

  private <T> T send(
      String path,
      Map<String, List<String>> query,
      @Nullable BodyPublisher body,
      Reading<HttpResponse<InputStream>, T> reading) {
    String parameters =
        query.entrySet().stream()
            .flatMap(
                each -> each.getValue().stream().map(value -> each.getKey() + "=" + encoded(value)))
            .collect(joining("&"));
    try {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(
                  URI.create(
                      String.valueOf(server).replaceFirst("/+$", "") + path + "?" + parameters))
              .timeout(Duration.ofMinutes(30));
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
        throw refusal(answer.statusCode(), new String(answer.body().readAllBytes(), UTF_8));
      }
      return reading.read(answer);
    } catch (IOException | InterruptedException | IllegalArgumentException fault) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE,
          "cannot ask "
              + server
              + ": "
              + requireNonNullElse(fault.getMessage(), "nothing is listening there"));
    }
  }

  /** One that a gate depends on. */
  public static String header(HttpHeaders headers, String name) {
    return headers
        .firstValue(name)
        .orElseThrow(
            () ->
                new Refusal(
                    Refusal.Cause.UNAVAILABLE,
                    "the server's answer has no " + name + "; is it an older release?"));
  }

  public static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Refusal refusal(int status, String body) {
    Value problem = Documents.json(body);
    List<Problem> errors =
        problem == null
            ? List.of()
            : Field.root(problem, new FieldProblems(""))
                .get("errors")
                .each(
                    each ->
                        Problem.at(
                                each.get("source").text(),
                                requireNonNullElse(each.get("line").integer(), 0L).intValue(),
                                each.get("message").text())
                            .about(each.get("object").text(), each.get("field").text()));
    return new Refusal(
        status == 500 ? Refusal.Cause.RULES : Refusal.Cause.UNAVAILABLE,
        errors.isEmpty()
            ? List.of(Problem.of(server + " answered with status " + status))
            : errors);
  }
}
