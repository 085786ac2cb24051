package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.object.Resource;
import io.taintwise.fact.object.Template;
import io.taintwise.fact.policy.NodePool;
import io.taintwise.fact.policy.NodeReadinessRule;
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
 * Reads an object of any other kind. Only a neighbour's can be refused, and not if it was stored.
 */
final class ResourceReader {
  private ResourceReader() {}

  /** Null for an object with no usable name. */
  static @Nullable ManifestObject resource(
      Value value, FieldProblems findings, Interner shared, NamedPaths paths, boolean stored) {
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
    Kind own = Kinds.of(ref);
    if (own == null && !paths.names(kind)) {
      UnreadPolicy.warnOf(
          Field.root(value, findings), ref.name().isEmpty() ? "the " + kind + " " : "");
    }
    if (ref.name().isEmpty()) {
      return null;
    }
    if (!Stream.of(ref.kind(), ref.namespace(), ref.name()).allMatch(ObjectReader::isPathSegment)) {
      Field.root(value, findings)
          .warn(ref + " is passed over, since a name can have no `/` or white space");
      return null;
    }
    Map<String, Object> content = new TreeMap<>(value.plainMap());
    content.remove("metadata");
    ObjectDraft draft = new ObjectDraft(ref, root, shared, paths);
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
    findings.name(ref);
    Object beside =
        own == null || !own.role().isResource()
            ? null
            : ownFact(own, draft, Field.root(value, findings), stored);
    if (!findings.errors().isEmpty()) {
      return null;
    }
    return new ManifestObject(
        ref,
        metadata.get("uid").text(),
        new ResourceVersion(metadata.get("resourceVersion").scalar()),
        beside instanceof NodePool || beside instanceof NodeReadinessRule
            ? ObjectReader.specDigest(root)
            : "",
        beside == null
            ? List.of(resource)
            : beside instanceof Template ? List.of(beside, resource) : List.of(resource, beside),
        ObjectReader.warnings(ref, findings));
  }

  /** Null for an object that has none after all. */
  private static @Nullable Object ownFact(
      Kind kind, ObjectDraft draft, Field root, boolean stored) {
    if (kind.role() == Kind.Role.PLACEMENT) {
      return kind.reader().apply(draft.named(draft.ref(), root.lenient()));
    }
    Ref ref = draft.ref();
    if (kind.namespaced()) {
      // What manages it stands for its pods.
      if (!draft.owners().isEmpty()) {
        return null;
      }
      if (!root.lenient().get("spec").get("template").present()) {
        root.lenient()
            .get("spec")
            .get("template")
            .warn(
                "is missing, so its pods are not placed; with a workloadRef, ask about the Deployment");
        return null;
      }
      ref =
          new Ref(kind.name(), ref.namespace().isEmpty() ? "default" : ref.namespace(), ref.name());
    }
    if (stored) {
      FieldProblems trial = new FieldProblems("", /* stored= */ true);
      Object unused =
          kind.reader().apply(draft.named(ref, Field.root(requireNonNull(root.value()), trial)));
      if (!trial.errors().isEmpty()) {
        root.warn(
            "is not evaluated, since it is not valid: "
                + trial.errors().get(0).field()
                + ": "
                + trial.errors().get(0).message());
        return null;
      }
    }
    return kind.reader().apply(draft.named(ref, root));
  }
}
