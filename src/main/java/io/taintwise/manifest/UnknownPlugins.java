package io.taintwise.manifest;

import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.policy.VendorPlugin;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.DeschedulerPolicyReader;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Refuses a descheduler policy with a plugin that neither the stock build nor the Settings have.
 */
public final class UnknownPlugins {
  private UnknownPlugins() {}

  /**
   * Finishes the reading. The settings are asked for only if a plugin is not a stock one, since
   * they may still be loading. Any in the input itself go first.
   */
  public static Input finishRefusing(ManifestReader reader, Supplier<Settings> settings) {
    Input input = reader.finish();
    ManifestObject policy = input.objects().get(Ref.DESCHEDULER_POLICY);
    List<VendorPlugin> plugins = policy == null ? List.of() : policy.facts(VendorPlugin.class);
    if (plugins.isEmpty()) {
      return input;
    }
    ManifestObject stated = input.objects().get(new Ref("Settings", "", ""));
    List<String> named =
        (stated == null ? settings.get() : (Settings) stated.fact()).deschedulerPlugins();
    List<Problem> problems =
        plugins.stream()
            .filter(plugin -> !named.contains(plugin.name()))
            .map(
                plugin ->
                    reader.problemWith(
                        Ref.DESCHEDULER_POLICY, plugin.field(), message(plugin, named)))
            .toList();
    if (!problems.isEmpty()) {
      throw new Refusal(Refusal.Cause.INVALID, problems);
    }
    return input;
  }

  private static String message(VendorPlugin plugin, List<String> named) {
    String suggestion =
        Spelling.suggestion(
            plugin.name(),
            Stream.concat(DeschedulerPolicyReader.REGISTERED.stream(), named.stream()).toList());
    return "`"
        + plugin.name()
        + "` is no plugin of the stock descheduler, which would refuse to start"
        + (suggestion.isEmpty() ? "." : suggestion)
        + " If your build has it, list it under spec.deschedulerPlugins of the Settings in the policies folder";
  }
}
