package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.Assignment;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Occupied;
import io.taintwise.fact.value.ClusterAffinity;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TolerationList;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.manifest.syntax.WantedFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Karmada's bindings. */
final class BindingReader {
  static final String PLACEMENT =
      "placement{clusterTolerations"
          + TolerationReader.OUTLINE
          + " clusterAffinity"
          + ClusterTaintPolicyReader.SELECTOR
          + " clusterAffinities"
          + ClusterTaintPolicyReader.SELECTOR
          + "}";
  static final String BINDING =
      "spec{clusters{name} failover{cluster{purgeMode}} " + PLACEMENT + "}";
  private static final String APPLIED = "policy.karmada.io/applied-placement";
  private static final WantedFields APPLIED_SHAPE =
      WantedFields.of("clusterTolerations" + TolerationReader.OUTLINE);

  private BindingReader() {}

  static Object binding(ObjectDraft draft) {
    Interner shared = draft.shared();
    Field spec = draft.spec();
    TolerationList tolerations =
        TolerationReader.ofBinding(spec.get("placement").get("clusterTolerations"), shared);
    TolerationList applied = applied(draft.metadata().get("annotations").get(APPLIED), shared);
    Binding binding =
        new Binding(
            draft.ref(),
            draft.labels(),
            draft.annotations(),
            draft.owners(),
            tolerations,
            applied,
            affinity(spec.get("placement"), shared),
            shared.of(spec.get("failover").get("cluster").get("purgeMode").text()),
            draft.terminating());
    draft.state(tolerations);
    if (applied != null && !applied.equals(tolerations)) {
      draft.state(applied);
    }
    for (Field entry : spec.get("clusters").items()) {
      Ref cluster = shared.of(Ref.cluster(entry.get("name").required().text()));
      draft.state(new Assignment(binding, cluster));
      draft.state(shared.of(new Occupied(cluster)));
    }
    return binding;
  }

  static ClusterAffinity affinity(Field placement, Interner shared) {
    Field single = placement.get("clusterAffinity");
    return shared.of(
        new ClusterAffinity(
            single.present()
                ? List.of(ClusterTaintPolicyReader.selector(single))
                : placement.get("clusterAffinities").each(ClusterTaintPolicyReader::selector)));
  }

  /** Null when the annotation is missing or is not a placement in JSON. */
  private static @Nullable TolerationList applied(Field annotation, Interner shared) {
    Value placement = shared.json(annotation.text());
    if (placement == null) {
      return null;
    }
    FieldProblems findings = new FieldProblems("");
    Field root = Field.root(placement, findings);
    TolerationList tolerations = TolerationReader.ofBinding(root.get("clusterTolerations"), shared);
    APPLIED_SHAPE.audit(root);
    findings
        .warnings()
        .forEach(warning -> annotation.warn(warning.field() + ": " + warning.message()));
    return findings.errors().isEmpty() ? tolerations : null;
  }
}
