package io.taintwise.fact.object;

import io.taintwise.fact.value.NodeGrade;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Resources;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster offers to Karmada's scheduler.
 *
 * @param terminating it has a {@code deletionTimestamp}
 * @param apis its {@code apiEnablements}, each as in {@code apps/v1/Deployment}
 * @param free allocatable less allocated and allocating; null when it has no {@code
 *     resourceSummary}
 * @param grades empty unless it has both {@code resourceModels} and {@code allocatableModelings}
 */
public record ClusterStatus(
    Ref cluster,
    boolean terminating,
    Set<String> apis,
    @Nullable Resources free,
    List<NodeGrade> grades) {
  public long freePods() {
    return free == null ? 0 : Math.max(0, free.units("pods"));
  }

  @Override
  public int hashCode() {
    return cluster.hashCode();
  }
}
