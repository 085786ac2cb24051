package io.taintwise.manifest;

import static io.taintwise.manifest.kinds.DeschedulerPolicyReader.REGISTERED;

import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.policy.VendorPlugin;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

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
    List<VendorPlugin> plugins = input.facts(Ref.DESCHEDULER_POLICY, VendorPlugin.class);
    if (plugins.isEmpty()) {
      return input;
    }
    List<Settings> stated = input.facts(new Ref("Settings", "", ""), Settings.class);
    List<String> named = (stated.isEmpty() ? settings.get() : stated.get(0)).deschedulerPlugins();
    List<String> known = Stream.concat(REGISTERED.stream(), named.stream()).toList();
    List<Problem> problems = new ArrayList<>();
    for (VendorPlugin plugin : plugins) {
      if (!named.contains(plugin.name())) {
        String hint = StringUtils.defaultIfEmpty(Spelling.suggestion(plugin.name(), known), ".");
        String message =
            "`%s` is no plugin of the stock descheduler, which would refuse to start%s If your build has it, list it under spec.deschedulerPlugins of the Settings in the policies folder"
                .formatted(plugin.name(), hint);
        problems.add(reader.problemWith(Ref.DESCHEDULER_POLICY, plugin.field(), message));
      }
    }
    if (!problems.isEmpty()) {
      throw new Refusal(Refusal.Cause.INVALID, problems);
    }
    return input;
  }
}
