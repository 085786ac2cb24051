package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.UnreadableObject;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.TaintPattern;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Problem;
import java.util.List;
import java.util.function.Function;

/**
 * Makes a stand-in for an object that was refused as a whole. It tells the rules which namespaces,
 * labels and taints the object could have applied to.
 */
public final class RefusedObjectReader {
  private RefusedObjectReader() {}

  public static ManifestObject standIn(Ref ref, Value object, Problem problem) {
    String reason = (problem.field().isEmpty() ? "" : problem.field() + ": ") + problem.message();
    List<String> namespaces =
        switch (ref.kind()) {
          case "EvictionGuard", "EvictionExemption" ->
              part(object, spec -> OwnPolicies.NAMESPACES.read(spec.get("namespaces")), List.of());
          case "Namespace" -> List.of(ref.name());
          default -> ref.namespace().isEmpty() ? List.of() : List.of(ref.namespace());
        };
    Selector selector =
        ref.kind().equals("PersistentVolumeClaim")
            ? Selector.EVERYTHING
            : part(
                object, spec -> Selectors.STRICT.read(spec.get("selector")), Selector.EVERYTHING);
    List<TaintPattern> taints =
        ref.kind().equals("EvictionExemption")
            ? part(object, spec -> OwnPolicies.TAINT_PATTERNS.read(spec.get("taints")), List.of())
            : part(
                object,
                spec -> spec.get("taints").each(taint -> new TaintPattern(taint.get("key").text())),
                List.of());
    String targetKind =
        ref.kind().equals("ClusterTaintPolicy")
            ? "Cluster"
            : part(object, spec -> spec.get("targetKind").text(), "");
    return new ManifestObject(
        UnreadableObject.standInFor(ref),
        "",
        ResourceVersion.NONE,
        "",
        List.of(new UnreadableObject(ref, reason, namespaces, selector, taints, targetKind)),
        List.of(
            WarningCode.SET_ASIDE.about(
                ref, problem.field(), "is set aside: " + problem.message())));
  }

  private static <T> T part(Value object, Function<Field, T> reader, T otherwise) {
    FieldProblems problems = new FieldProblems("");
    T part = reader.apply(Field.root(object, problems).get("spec"));
    return problems.errors().isEmpty() ? part : otherwise;
  }
}
