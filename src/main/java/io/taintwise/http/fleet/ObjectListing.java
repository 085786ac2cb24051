package io.taintwise.http.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.report.Json;
import io.taintwise.service.Service;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The objects held, as a {@code List} of manifests. Of an object from an API server, only the name
 * and version are kept.
 */
record ObjectListing(Service service, String kind, String namespace, String after, long limit)
    implements StreamingOutput {
  static Optional<byte[]> one(Service service, Ref ref) {
    return service.facts().isWatched(ref.kind())
        ? service
            .fleet()
            .readObjects(objects -> Optional.ofNullable(objects.get(ref)))
            .filter(object -> Kinds.of(ref) != null)
            .map(ObjectListing::outline)
        : service.fleet().store().get(ref);
  }

  @Override
  public void write(OutputStream stream) throws IOException {
    NavigableMap<String, ManifestObject> watched = new TreeMap<>();
    service
        .fleet()
        .readObjects(objects -> objects.values().stream().filter(this::isWatchedAndWanted).toList())
        .forEach(object -> watched.put(object.ref().toString(), object));
    watched.headMap(after, true).clear();
    try (JsonGenerator json = Json.generator(stream)) {
      json.writeStartObject();
      json.writeStringField("apiVersion", "v1");
      json.writeStringField("kind", "List");
      json.writeArrayFieldStart("items");
      Page page = new Page(json, limit);
      service
          .fleet()
          .store()
          .list(
              kind,
              namespace,
              after,
              limit + 1,
              (ref, stored) -> {
                page.drain(watched.headMap(ref));
                if (!service.facts().isWatched(Ref.parse(ref).kind())) {
                  page.offer(ref, () -> stored);
                }
              });
      page.drain(watched);
      json.writeEndArray();
      json.writeObjectField("metadata", page.more ? Map.of("continue", page.last) : Map.of());
      json.writeEndObject();
    }
  }

  private boolean isWatchedAndWanted(ManifestObject object) {
    Ref ref = object.ref();
    return service.facts().isWatched(ref.kind())
        && Kinds.of(ref) != null
        && (kind.isEmpty() || kind.equals(ref.kind()))
        && (namespace.isEmpty() || namespace.equals(ref.namespace()));
  }

  private static byte[] outline(ManifestObject object) {
    Ref ref = object.ref();
    return Json.bytes(
        new Stub(
            requireNonNull(Kinds.of(ref)).apiVersion(),
            requireNonNull(Kinds.of(ref)).name(),
            new Metadata(
                ref.name(),
                Json.unlessEmpty(ref.namespace()),
                Json.unlessEmpty(object.uid()),
                StringUtils.defaultIfEmpty(object.resourceVersion().text(), "0"))));
  }

  private record Stub(String apiVersion, String kind, Metadata metadata) {}

  private record Metadata(
      String name, @Nullable String namespace, @Nullable String uid, String resourceVersion) {}

  private static final class Page {
    private final JsonGenerator json;
    private long room;
    private String last = "";
    private boolean more;

    Page(JsonGenerator json, long room) {
      this.json = json;
      this.room = room;
    }

    void drain(SortedMap<String, ManifestObject> watched) {
      watched.forEach((ref, object) -> offer(ref, () -> outline(object)));
      watched.clear();
    }

    void offer(String ref, Supplier<byte[]> manifest) {
      more = room-- <= 0;
      if (!more) {
        last = ref;
        try {
          json.writeRawValue(new String(manifest.get(), UTF_8));
        } catch (IOException hungUp) {
          throw new UncheckedIOException(hungUp);
        }
      }
    }
  }
}
