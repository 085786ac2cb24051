package io.taintwise.http.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.report.Json;
import io.taintwise.service.Service;
import io.taintwise.service.state.Fleet;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * The objects held, as a {@code List} of manifests. Of an object from an API server, only the name
 * and version are kept.
 */
record ObjectListing(Service service, String kind, String namespace, String after, long limit)
    implements StreamingOutput {
  static Optional<byte[]> one(Service service, Ref ref) {
    Fleet fleet = service.fleet();
    if (!service.facts().isWatched(ref.kind())) {
      return fleet.store().get(ref);
    }
    return fleet
        .readObjects(objects -> Optional.ofNullable(objects.get(ref)))
        .filter(object -> Kinds.of(ref) != null)
        .map(ObjectListing::outline);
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
      BiConsumer<String, byte[]> merge =
          (ref, stored) -> {
            page.drain(watched.headMap(ref));
            if (!service.facts().isWatched(Ref.parse(ref).kind())) {
              page.offer(ref, () -> stored);
            }
          };
      service.fleet().store().list(kind, namespace, after, limit + 1, merge);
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
    Kind kind = ApiServer.kindOf(ref);
    ObjectNode outline =
        Json.object().put("apiVersion", kind.apiVersion()).put("kind", kind.name());
    ObjectNode metadata = outline.putObject("metadata").put("name", ref.name());
    metadata.put("namespace", Json.unlessEmpty(ref.namespace()));
    metadata.put("uid", Json.unlessEmpty(object.uid())).removeNulls();
    metadata.put(
        "resourceVersion", StringUtils.defaultIfEmpty(object.resourceVersion().text(), "0"));
    return Json.bytes(outline);
  }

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
        Uncheck.run(() -> json.writeRawValue(new String(manifest.get(), UTF_8)));
      }
    }
  }
}
