package io.taintwise.fact;

import java.util.List;

/** The {@code Settings} of the policies folder, or the defaults. There is always exactly one. */
public record Settings(List<String> disabledRules, boolean karmadaNoExecuteEviction) {
  public static final Settings DEFAULTS = new Settings(List.of(), true);
}
