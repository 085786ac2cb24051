package io.taintwise.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.BuiltIn;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Requests to one API server. Objects travel as plain JSON, since the client's model classes would
 * take gigabytes.
 */
public final class ApiServer implements AutoCloseable {
  private static final int PAGE = 500;
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final JsonFactory JSON = new ObjectMapper().getFactory();

  private final KubernetesClient client;

  public ApiServer(Config config) {
    // Each retry is decided afresh by the caller.
    config.setRequestRetryBackoffLimit(0);
    config.setHttp2Disable(true);
    config.setUserAgent("taintwise/" + BuiltIn.version());
    try {
      client =
          new KubernetesClientBuilder()
              .withConfig(config)
              .withHttpClientFactory(new VertxHttpClientFactory())
              .build();
    } catch (KubernetesClientException unusable) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "cannot use the certificates or keys for "
              + config.getMasterUrl()
              + ": "
              + rootOf(unusable));
    }
  }

  /** The kinds that an API server can hold, each after those that restrain decisions about it. */
  public static List<Kind> kinds() {
    List<Kind.Role> order =
        List.of(
            Kind.Role.POLICY,
            Kind.Role.CONTEXT,
            Kind.Role.PLACEMENT,
            Kind.Role.WORKLOAD,
            Kind.Role.TARGET);
    return Stream.concat(Kinds.all().stream(), Kinds.FOR_PLACEMENT.stream())
        .filter(kind -> !kind.plural().isEmpty())
        .sorted(comparing(kind -> order.indexOf(kind.role())))
        .toList();
  }

  public static Kind kindOf(Ref ref) {
    return requireNonNull(Kinds.named(ref.kind()));
  }

  /** Reads every object of every kind that this server offers. */
  public void readInto(ManifestReader reader, Consumer<String> warn) {
    kinds().stream()
        .filter(kind -> offers(kind) && !isForbidden(kind, warn))
        .forEach(kind -> list(kind, page -> reader.read(sourceOf(kind), page)));
  }

  public String address() {
    return client.getMasterUrl().toString().replaceFirst("/$", "");
  }

  public String sourceOf(Kind kind) {
    return address() + pathOf(kind, "");
  }

  public KubernetesClient client() {
    return client;
  }

  public boolean offers(Kind kind) {
    if (discovers(kind)) {
      return true;
    }
    // A server that is starting does not know its custom resources yet, and those may be the
    // guards.
    get(new Permission("get", "", "/readyz"), "/readyz").succeeded();
    return discovers(kind);
  }

  /**
   * Whether RBAC keeps us from a kind that we can do without. If so, {@code warn} is told what that
   * costs.
   */
  public boolean isForbidden(Kind kind, Consumer<String> warn) {
    Permission needed = Permission.on("list", kind);
    boolean forbidden =
        kind.role() == Kind.Role.PLACEMENT
            && get(needed, pathOf(kind, "") + "?limit=1").status() == 403;
    if (forbidden) {
      warn.accept(
          needed.missing()
              + ", so placement leaves out what depends on a "
              + kind.name()
              + "; grant list and watch on it");
    }
    return forbidden;
  }

  private boolean discovers(Kind kind) {
    ApiReply reply = get(new Permission("get", "", groupPath(kind)), groupPath(kind));
    if (reply.status() == 404) {
      return false;
    }
    JsonNode resources = reply.succeeded().json().path("resources");
    if (!resources.isArray()) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE, address() + " does not answer as an API server does");
    }
    return resources.findValuesAsText("name").contains(kind.plural());
  }

  /** Hands over each page, and returns the resource version from which to watch. */
  public String list(Kind kind, Consumer<byte[]> pages) {
    String next = "";
    while (true) {
      String query = "?limit=" + PAGE + (next.isEmpty() ? "" : "&continue=" + encoded(next));
      byte[] page = get(Permission.on("list", kind), pathOf(kind, "") + query).succeeded().body();
      JsonNode metadata = metadataOf(kind, page);
      pages.accept(page);
      next = metadata.path("continue").asText();
      if (next.isEmpty()) {
        return metadata.path("resourceVersion").asText();
      }
    }
  }

  private JsonNode metadataOf(Kind kind, byte[] page) {
    try (JsonParser parser = JSON.createParser(page)) {
      parser.nextToken();
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        parser.nextToken();
        if (field.equals("metadata")) {
          return parser.readValueAsTree();
        }
        parser.skipChildren();
      }
      throw new IOException("it has no metadata");
    } catch (IOException notAList) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE, Problem.at(sourceOf(kind), 0, "did not answer with a list"));
    }
  }

  /**
   * The changes after a version, one JSON object a line, until the server ends the stream after
   * {@code length}.
   */
  public InputStream watch(Kind kind, String version, Duration length) throws IOException {
    String query =
        "?watch=true&allowWatchBookmarks=true&timeoutSeconds="
            + length.toSeconds()
            + "&resourceVersion="
            + encoded(version);
    HttpResponse<InputStream> response =
        await(request(pathOf(kind, "") + query), InputStream.class);
    if (!response.isSuccessful()) {
      try (InputStream body = response.body()) {
        new ApiReply(
                Permission.on("watch", kind),
                response.code(),
                body == null ? new byte[0] : body.readAllBytes())
            .succeeded();
      }
    }
    return response.body();
  }

  public ApiReply get(Ref ref) {
    return get(Permission.on("get", kindOf(ref)), pathOf(ref));
  }

  private ApiReply get(Permission needed, String path) {
    return send(needed, request(path));
  }

  /** Changes the spec, unless the object has moved on from this version. */
  public ApiReply patch(Ref ref, String version, Map<String, ?> spec) {
    String patch = Json.text(Map.of("metadata", Map.of("resourceVersion", version), "spec", spec));
    return send(
        Permission.on("patch", kindOf(ref)),
        request(pathOf(ref)).patch("application/merge-patch+json", patch));
  }

  public ApiReply create(Permission needed, String path, Object object) {
    return send(needed, request(path).post("application/json", Json.text(object)));
  }

  public static String pathOf(Ref ref) {
    return pathOf(kindOf(ref), ref.namespace()) + "/" + encoded(ref.name());
  }

  private static String pathOf(Kind kind, String namespace) {
    return groupPath(kind)
        + (namespace.isEmpty() ? "" : "/namespaces/" + encoded(namespace))
        + "/"
        + kind.plural();
  }

  private static String groupPath(Kind kind) {
    return (kind.group().isEmpty() ? "/api/" : "/apis/") + kind.servedVersion();
  }

  public static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private HttpRequest.Builder request(String path) {
    return client
        .getHttpClient()
        .newHttpRequestBuilder()
        .uri(address() + path)
        .header("Accept", "application/json, */*");
  }

  private ApiReply send(Permission needed, HttpRequest.Builder request) {
    HttpResponse<byte[]> response =
        await(request.timeout(PATIENCE.toSeconds(), TimeUnit.SECONDS), byte[].class);
    return new ApiReply(needed, response.code(), requireNonNullElse(response.body(), new byte[0]));
  }

  private <T> HttpResponse<T> await(HttpRequest.Builder request, Class<T> type) {
    try {
      return client
          .getHttpClient()
          .sendAsync(request.build(), type)
          .get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException
        | TimeoutException
        | InterruptedException
        | RuntimeException fault) {
      throw new Refusal(
          Refusal.Cause.UNAVAILABLE, "cannot reach " + address() + ": " + rootOf(fault));
    }
  }

  public static String rootOf(Throwable fault) {
    Throwable cause = fault.getCause();
    return cause != null
        ? rootOf(cause)
        : requireNonNullElse(
            fault.getMessage(),
            fault instanceof TimeoutException
                ? "no answer in time"
                : fault.getClass().getSimpleName());
  }

  @Override
  public void close() {
    client.close();
  }
}
