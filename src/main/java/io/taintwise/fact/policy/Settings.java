package io.taintwise.fact.policy;

import java.util.List;

/**
 * The {@code Settings} of the policies folder, or the defaults. There is always exactly one.
 *
 * @param disabledControllers the stock controllers that the operator has switched off
 * @param extendedResourceToleration the API server runs the admission plugin of that name
 */
public record Settings(
    List<String> disabledRules,
    boolean karmadaNoExecuteEviction,
    List<String> disabledControllers,
    boolean extendedResourceToleration) {
  public Settings(
      List<String> disabledRules,
      boolean karmadaNoExecuteEviction,
      List<String> disabledControllers) {
    this(disabledRules, karmadaNoExecuteEviction, disabledControllers, false);
  }

  public static final Settings DEFAULTS = new Settings(List.of(), true, List.of());
}
