package io.taintwise.service.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.report.Json;
import io.taintwise.service.store.Event;
import io.taintwise.service.store.EventLog;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Posts signed CloudEvents to one address. */
public final class Receiver {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final URI address;
  private final @Nullable String secret;
  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .connectTimeout(PATIENCE)
          .build();

  public Receiver(URI address, @Nullable String secret) {
    this.address = address;
    this.secret = secret;
  }

  /**
   * Why it did not take the event, or empty. The words never hold the address, which may hold a
   * token.
   */
  String post(String source, EventLog.Entry event) {
    ObjectNode envelope =
        Json.object()
            .put("specversion", "1.0")
            .put("id", idOf(event))
            .put("source", source)
            .put("type", "io.taintwise." + event.type())
            .put("time", event.time())
            .put("datacontenttype", "application/json");
    JsonNode decision = Event.parse(event.decision());
    if (decision.has("target")) {
      envelope.set("subject", decision.get(decision.has("workload") ? "workload" : "target"));
    }
    byte[] body = Json.bytes(envelope.putPOJO("data", event));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Content-Type", "application/cloudevents+json; charset=utf-8")
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (secret != null) {
      request.header("Taintwise-Signature", "sha256=" + signature(secret, body));
    }
    CompletableFuture<HttpResponse<Void>> answer =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
    try {
      int status = answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).statusCode();
      return status / 100 == 2 ? "" : "it answered with status " + status;
    } catch (ExecutionException | TimeoutException | InterruptedException fault) {
      answer.cancel(true);
      return "it cannot be reached, or does not answer: "
          + requireNonNullElse(fault.getCause(), fault).getClass().getSimpleName();
    }
  }

  /**
   * A store that is put back to an earlier state gives its sequence numbers out again, under the
   * same source. The content tells those events apart, and is the same each time that one is sent.
   */
  private static String idOf(EventLog.Entry event) {
    return event.seq() + "-" + Text.digest(Json.text(event), 16);
  }

  private static String signature(String secret, byte[] body) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
      return HexFormat.of().formatHex(mac.doFinal(body));
    } catch (GeneralSecurityException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
