package io.taintwise.fact.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Karmada placement, apart from its tolerations. A word that is not set is empty.
 *
 * @param type its {@code replicaSchedulingType}
 * @param division its {@code replicaDivisionPreference}
 * @param weighted it has a {@code weightPreference}
 * @param dynamic that has a {@code dynamicWeight}
 */
public record ClusterPlacement(
    List<AffinityGroup> groups,
    List<ClusterSpread> spread,
    String type,
    String division,
    boolean weighted,
    boolean dynamic,
    List<StaticWeight> weights) {
  public static final ClusterPlacement ANYWHERE =
      new ClusterPlacement(List.of(), List.of(), "", "", false, false, List.of());

  /** Its spread constraint by this field, or null. */
  public @Nullable ClusterSpread spreadBy(String field) {
    return spread.stream().filter(each -> each.field().equals(field)).findFirst().orElse(null);
  }
}
