package io.taintwise.manifest;

import static io.taintwise.manifest.kinds.EvictorReader.HIGHEST_THRESHOLD;

import io.taintwise.fact.object.PriorityClass;
import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Refusal;
import java.util.List;
import java.util.function.Supplier;

/** Checks that need a complete input, so the standing service leaves them to the rules. */
public final class CompleteInput {
  private CompleteInput() {}

  /**
   * Finishes the reading, and refuses a descheduler policy with an unknown plugin, or with a
   * priority threshold that names no usable PriorityClass. The descheduler would refuse to start on
   * it.
   */
  public static Input finish(ManifestReader reader, Supplier<Settings> settings) {
    Input input = UnknownPlugins.finishRefusing(reader, settings);
    for (DeschedulerProfile profile :
        input.facts(Ref.DESCHEDULER_POLICY, DeschedulerProfile.class)) {
      Ref ref = new Ref("PriorityClass", "", profile.evictor().priorityClass());
      List<PriorityClass> named = input.facts(ref, PriorityClass.class);
      if (!ref.name().isEmpty() && (named.isEmpty() || named.get(0).value() > HIGHEST_THRESHOLD)) {
        String fault = named.isEmpty() ? " is not in the input" : " is above " + HIGHEST_THRESHOLD;
        throw new Refusal(
            Refusal.Cause.INVALID,
            reader.problemWith(Ref.DESCHEDULER_POLICY, "priorityThreshold.name", ref + fault));
      }
    }
    return input;
  }
}
