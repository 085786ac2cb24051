package io.taintwise.fact.object;

import static java.util.Comparator.comparing;

import io.taintwise.fact.value.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A binding, or the pods under one top controller, such as a Deployment. {@link PartOfApplication}
 * leads to it from a workload. It costs memory for every pod, so it exists only while a rule
 * matches it.
 *
 * @param replicas its pods that have not ended, or what its manifest asks for if that is in the
 *     input and is more
 * @param readyReplicas those that are Ready, not terminating, and on a target that is not down
 * @param readyPods by name; empty for a binding
 */
public record Application(Ref ref, long replicas, long readyReplicas, List<Pod> readyPods) {
  public static Application ofPods(Ref ref, long replicas, List<Pod> ready) {
    return new Application(
        ref, replicas, ready.size(), ready.stream().sorted(comparing(Pod::ref)).toList());
  }

  /** The first of its Ready pods by name; null when it has none. */
  public @Nullable Pod firstReadyPod() {
    return readyPods.isEmpty() ? null : readyPods.get(0);
  }

  @Override
  public int hashCode() {
    return ref.hashCode();
  }
}
