package io.taintwise.kube.replicas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.store.StoredForms;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What replicas agree on. It is an annotation of the Lease, so it needs no further permission, and
 * a replica that has lost the Lease cannot write it as the leader. Later releases must go on
 * reading it.
 *
 * @param files a digest of the accepted rule and policy files. Their text never crosses HTTP.
 * @param revision what those came to in the leader's release, and that release
 * @param forced how many reloads have been forced
 * @param guards the guards and exemptions of the API server
 * @param lostGuards those that went with their CRD
 * @param memory entries as their type, a space, and their stored form
 */
record SharedState(
    String files,
    String revision,
    long forced,
    List<String> guards,
    List<String> lostGuards,
    List<String> memory) {
  private static final String ANNOTATION = "policy.taintwise.io/state";

  /** All annotations of an object may have 256 KiB. */
  private static final int MOST_CHARS = 240 << 10;

  private static final int MOST_UNPACKED_BYTES = 32 << 20;

  /** Null until a leader has written one. */
  static @Nullable SharedState on(JsonNode lease) {
    String packed = lease.at("/metadata/annotations").path(ANNOTATION).asText();
    if (packed.isEmpty()) {
      return null;
    }
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      JsonNode json = Json.parse(in.readNBytes(MOST_UNPACKED_BYTES));
      return new SharedState(
          json.required("files").asText(),
          json.path("revision").asText(),
          json.path("forced").asLong(),
          texts(json, "guards"),
          texts(json, "lostGuards"),
          texts(json, "memory"));
    } catch (IOException | IllegalArgumentException damaged) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          "the Lease's annotation "
              + ANNOTATION
              + " is damaged; removing it forgets the accepted rules and the limits spent");
    }
  }

  /** Two releases with the same rules may still decide differently. */
  static String revisionOf(RuleSet rules) {
    return rules.revision() + " " + BuiltIn.release();
  }

  private static List<String> texts(JsonNode json, String field) {
    return json.path(field).valueStream().map(JsonNode::asText).toList();
  }

  static String written(Remembered entry) {
    return StoredForms.typeOf(entry.getClass()) + " " + StoredForms.write(entry);
  }

  static Remembered entry(String written) {
    return StoredForms.read(
        StringUtils.substringBefore(written, ' '), StringUtils.substringAfter(written, ' '));
  }

  ObjectNode asPatch() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(Json.bytes(this));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    String packed = Base64.getEncoder().encodeToString(bytes.toByteArray());
    if (packed.length() > MOST_CHARS) {
      throw new Refusal(
          Refusal.Cause.TOO_LARGE,
          "the limits spent do not fit on the Lease; writing goes on when some have run out");
    }
    ObjectNode patch = Json.object();
    patch.withObject("/metadata/annotations").put(ANNOTATION, packed);
    return patch;
  }
}
