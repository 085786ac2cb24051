package io.taintwise.kube.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.service.store.History;
import io.taintwise.service.store.RequestSpool;
import io.taintwise.service.store.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Changes to the objects of one kind, as they come off a list or a watch. */
final class ObjectChanges implements AutoCloseable {
  private final Kind kind;
  private final String source;
  private final Readers readers;
  private final RequestSpool spool;
  private final History history;
  private final Map<Ref, Optional<ManifestObject>> changes = new HashMap<>();
  private final Map<Ref, Problem> unreadable = new HashMap<>();

  ObjectChanges(Kind kind, String source, Readers readers, Store store) {
    spool = store.spool();
    history = store.history();
    this.kind = kind;
    this.source = source;
    this.readers = readers;
  }

  void addPage(byte[] page) {
    try {
      read(page);
    } catch (Refusal someItem) {
      Json.parse(page).path("items").forEach(this::add);
    }
  }

  void add(JsonNode item) {
    if (item instanceof ObjectNode object) {
      object.put("apiVersion", kind.servedVersion()).put("kind", kind.name());
    }
    remove(item);
    try {
      read(item.toString().getBytes(UTF_8));
    } catch (Refusal invalid) {
      Problem first = invalid.problems().get(0);
      unreadable.put(
          refOf(item), Problem.of(first.message()).about(refOf(item).toString(), first.field()));
    }
  }

  void remove(JsonNode item) {
    changes.put(refOf(item), Optional.empty());
    unreadable.remove(refOf(item));
  }

  /** An object that is gone, or cannot be read, is empty. */
  Map<Ref, Optional<ManifestObject>> changes() {
    return changes;
  }

  Map<Ref, Problem> unreadable() {
    return unreadable;
  }

  /** Has the JSON of the changed objects, if a history is kept. */
  RequestSpool spool() {
    return spool;
  }

  @Override
  public void close() {
    spool.close();
  }

  private void read(byte[] json) {
    (history.isKept()
            ? readers.open().keepingWhole((object, value) -> keep(object.ref(), value.json()))
            : readers.open())
        .read(source, json)
        .finish()
        .objects()
        .forEach((ref, object) -> changes.put(ref, Optional.of(object)));
  }

  /** A full disk must not keep the facts from being current. */
  private void keep(Ref ref, byte[] json) {
    try {
      spool.put(ref, json);
    } catch (Refusal unwritable) {
      history.noteLoss();
    }
  }

  private Ref refOf(JsonNode item) {
    JsonNode metadata = item.path("metadata");
    return new Ref(
        kind.inReferences(),
        kind.namespaced() ? metadata.path("namespace").asText("default") : "",
        metadata.path("name").asText());
  }
}
