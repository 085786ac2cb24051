package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.FieldPath;
import io.taintwise.fact.value.Owner;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An object that is being read: its fields, its metadata, and the facts found so far. */
final class ObjectDraft {
  static final String METADATA =
      "metadata{name generateName namespace uid resourceVersion generation creationTimestamp deletionTimestamp labels annotations ownerReferences{kind name uid controller}}";

  private final Ref ref;

  private final String pathsKind;
  private final Field root;
  private final Interner shared;
  private final NamedPaths paths;
  private final List<Object> parts = new ArrayList<>();

  ObjectDraft(Ref ref, String pathsKind, Field root, Interner shared, NamedPaths paths) {
    this.paths = paths;
    this.ref = ref;
    this.pathsKind = pathsKind;
    this.root = root;
    this.shared = shared;
  }

  Ref ref() {
    return ref;
  }

  Field root() {
    return root;
  }

  Interner shared() {
    return shared;
  }

  Field metadata() {
    return root.get("metadata");
  }

  Field spec() {
    return root.get("spec");
  }

  Field status() {
    return root.get("status");
  }

  Map<String, String> labels() {
    return shared.of(metadata().get("labels").textMap());
  }

  Map<String, String> annotations(String... without) {
    Map<String, String> annotations = metadata().get("annotations").textMap();
    if (annotations.isEmpty()) {
      return annotations;
    }
    Map<String, String> kept = new TreeMap<>(annotations);
    kept.keySet().removeIf(Confidential::isAnnotation);
    for (String key : without) {
      kept.remove(key);
    }
    return shared.of(Collections.unmodifiableMap(kept));
  }

  List<Owner> owners() {
    return shared.of(
        metadata()
            .get("ownerReferences")
            .each(
                owner ->
                    new Owner(
                        owner.get("kind").text(),
                        owner.get("name").text(),
                        owner.get("uid").text())));
  }

  @Nullable Instant created() {
    return shared.instant(metadata().get("creationTimestamp"));
  }

  boolean terminating() {
    return shared.instant(metadata().get("deletionTimestamp")) != null;
  }

  /** What the object has at the paths that the rules name. */
  Projection projection() {
    Map<String, FieldPath> named = paths.of(pathsKind);
    if (named.isEmpty()) {
      return Projection.NONE;
    }
    Map<String, List<?>> values = new HashMap<>();
    named.forEach(
        (text, path) ->
            values.put(
                text,
                shared.<List<?>>of(
                    text.equals(Pod.CONDITIONS) && ref.kind().equals("Pod")
                        ? PodReader.conditions(this)
                        : textsAt(path))));
    return shared.of(new Projection(Map.copyOf(values)));
  }

  /** Goes down as far as it can first, since making plain maps of a whole object is slow. */
  private List<String> textsAt(FieldPath path) {
    List<FieldPath.Step> steps = path.steps();
    Value value = root.value();
    int taken = 0;
    while (value != null
        && value.type() == Tokens.Token.MAP
        && taken < steps.size()
        && steps.get(taken).descends()) {
      value = value.get(steps.get(taken++).key());
    }
    return value == null || value.type() == Tokens.Token.NULL
        ? List.of()
        : new FieldPath(steps.subList(taken, steps.size())).textsIn(value.plain());
  }

  /** States a fact beside the object's own. */
  void state(Object part) {
    parts.add(part);
  }

  List<Object> factsWith(Object own) {
    parts.add(0, own);
    return List.copyOf(parts);
  }
}
