package io.taintwise.http;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.Ref;
import io.taintwise.fleet.Service;
import io.taintwise.manifest.Kinds;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.report.Json;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The objects held, as a {@code List} of manifests. Of an object from an API server, only the name
 * and version are kept.
 */
record Listing(Service service, String kind, String namespace, String after, long limit) {
  static Optional<byte[]> one(Service service, Ref ref) {
    return service.facts().isWatched(ref.kind())
        ? service
            .fleet()
            .inspect(objects -> Optional.ofNullable(objects.get(ref)))
            .map(Listing::outline)
        : service.fleet().store().get(ref);
  }

  void write(Json json) {
    NavigableMap<String, ManifestObject> watched = new TreeMap<>();
    service
        .fleet()
        .inspect(objects -> objects.values().stream().filter(this::isWatchedAndWanted).toList())
        .forEach(object -> watched.put(object.ref().toString(), object));
    watched.headMap(after, true).clear();
    Page page = new Page(limit);
    json.put("apiVersion", "v1")
        .put("kind", "List")
        .rawList(
            "items",
            items -> {
              Consumer<SortedMap<String, ManifestObject>> drain =
                  some -> {
                    some.forEach(
                        (ref, object) -> page.offer(ref, () -> items.accept(outline(object))));
                    some.clear();
                  };
              service
                  .fleet()
                  .store()
                  .list(
                      kind,
                      namespace,
                      after,
                      limit + 1,
                      (ref, stored) -> {
                        drain.accept(watched.headMap(ref));
                        if (!service.facts().isWatched(Ref.parse(ref).kind())) {
                          page.offer(ref, () -> items.accept(stored));
                        }
                      });
              drain.accept(watched);
            })
        .object("metadata", metadata -> metadata.put("continue", page.more ? page.last : null));
  }

  private boolean isWatchedAndWanted(ManifestObject object) {
    Ref ref = object.ref();
    return service.facts().isWatched(ref.kind())
        && (kind.isEmpty() || kind.equals(ref.kind()))
        && (namespace.isEmpty() || namespace.equals(ref.namespace()));
  }

  private static byte[] outline(ManifestObject object) {
    Ref ref = object.ref();
    return Json.bytes(
        json ->
            json.put("apiVersion", requireNonNull(Kinds.named(ref.kind())).apiVersion())
                .put("kind", ref.kind())
                .object(
                    "metadata",
                    metadata ->
                        metadata
                            .put("name", ref.name())
                            .putAny("namespace", ref.namespace())
                            .putAny("uid", object.uid())
                            .put("resourceVersion", String.valueOf(object.resourceVersion()))));
  }

  private static final class Page {
    private long room;
    private String last = "";
    private boolean more;

    Page(long room) {
      this.room = room;
    }

    void offer(String ref, Runnable write) {
      more = room-- <= 0;
      if (!more) {
        last = ref;
        write.run();
      }
    }
  }
}
