package io.taintwise.fact.policy;

import io.taintwise.fact.value.Selector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One profile of the descheduler's policy, with its arguments for RemovePodsViolatingNodeTaints.
 *
 * @param name unique among the profiles
 * @param enabled the plugin is listed under {@code plugins.deschedule.enabled}
 * @param includedTaints null when absent, which is not the same as empty
 */
public record DeschedulerProfile(
    String name,
    boolean enabled,
    List<String> includedNamespaces,
    List<String> excludedNamespaces,
    Selector selector,
    boolean includePreferNoSchedule,
    List<String> excludedTaints,
    @Nullable List<String> includedTaints,
    Evictor evictor) {
  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
