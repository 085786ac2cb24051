package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Resource;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object of any other kind as a generic Resource. Only the policy of another controller
 * that taints nodes can be refused, and not if it comes from the store.
 */
final class ResourceReader {
  private ResourceReader() {}

  /** Null for an object with no usable name. */
  static @Nullable ManifestObject resource(
      Value whole, FieldProblems findings, Interner shared, NamedPaths paths) {
    Value value = Confidential.without(whole);
    Field root = Field.root(value, new FieldProblems(""));
    Field metadata = root.get("metadata");
    String apiVersion = value.textOf("apiVersion");
    String kind = value.textOf("kind");
    String group = Kinds.groupOf(apiVersion);
    Ref ref =
        new Ref(
            shared.of(kind + (group.isEmpty() ? "" : "." + group)),
            shared.of(metadata.get("namespace").text()),
            metadata.get("name").scalar());
    if (Kinds.of(ref) == null && !paths.names(kind)) {
      UnknownPolicyDetector.warnOf(
          Field.root(value, findings), ref.name().isEmpty() ? "the " + kind + " " : "");
    }
    if (ref.name().isEmpty()) {
      return null;
    }
    if (!Stream.of(ref.kind(), ref.namespace(), ref.name()).allMatch(ObjectReader::isPathSegment)) {
      Field.root(value, findings)
          .warn(
              WarningCode.PASSED_OVER,
              ref + " is passed over, since a name can have no `/` or white space");
      return null;
    }
    Map<String, Object> content = new TreeMap<>(value.plainMap());
    content.remove("metadata");
    ObjectDraft draft = new ObjectDraft(ref, Kinds.OTHER, root, shared, paths);
    Resource resource =
        new Resource(
            ref,
            shared.of(apiVersion),
            shared.of(kind),
            draft.labels(),
            draft.annotations(),
            draft.owners(),
            Collections.unmodifiableMap(content),
            draft.projection());
    return new ManifestObject(
        ref,
        metadata.get("uid").text(),
        new ResourceVersion(metadata.get("resourceVersion").scalar()),
        "",
        List.of(resource),
        ObjectReader.warnings(ref, findings));
  }
}
