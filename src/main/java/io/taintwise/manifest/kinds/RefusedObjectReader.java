package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.UnreadableObject;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.policy.TaintPattern;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.syntax.Field;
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
              part(object, "namespaces", OwnPolicies.NAMESPACES::read, List.of());
          case "Namespace" -> List.of(ref.name());
          default -> ref.namespace().isEmpty() ? List.of() : List.of(ref.namespace());
        };
    Selector selector =
        ref.kind().equals("PersistentVolumeClaim")
            ? Selector.EVERYTHING
            : part(object, "selector", Selectors.STRICT::read, Selector.EVERYTHING);
    Function<Field, List<TaintPattern>> patterns =
        ref.kind().equals("EvictionExemption")
            ? OwnPolicies.TAINT_PATTERNS::read
            : list -> list.each(taint -> new TaintPattern(taint.get("key").text()));
    List<TaintPattern> taints = part(object, "taints", patterns, List.of());
    String targetKind =
        ref.kind().equals("ClusterTaintPolicy")
            ? "Cluster"
            : part(object, "targetKind", Field::text, "");
    Object fact = new UnreadableObject(ref, reason, namespaces, selector, taints, targetKind);
    Warning warning =
        WarningCode.SET_ASIDE.about(ref, problem.field(), "is set aside: " + problem.message());
    Ref own = UnreadableObject.standInFor(ref);
    return new ManifestObject(own, "", ResourceVersion.NONE, "", List.of(fact), List.of(warning));
  }

  private static <T> T part(Value object, String key, Function<Field, T> reader, T otherwise) {
    Field root = Field.quiet(object);
    T part = reader.apply(root.at("spec", key));
    return root.findings().errors().isEmpty() ? part : otherwise;
  }
}
