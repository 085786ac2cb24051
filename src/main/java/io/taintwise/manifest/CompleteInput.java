package io.taintwise.manifest;

import io.taintwise.fact.object.PriorityClass;
import io.taintwise.fact.policy.DeschedulerProfile;
import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.EvictorReader;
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
    ManifestObject policy = input.objects().get(Ref.DESCHEDULER_POLICY);
    for (DeschedulerProfile profile :
        policy == null ? List.<DeschedulerProfile>of() : policy.facts(DeschedulerProfile.class)) {
      String name = profile.evictor().priorityClass();
      ManifestObject named = input.objects().get(new Ref("PriorityClass", "", name));
      if (!name.isEmpty()
          && (named == null
              || ((PriorityClass) named.fact()).value() > EvictorReader.HIGHEST_THRESHOLD)) {
        throw new Refusal(
            Refusal.Cause.INVALID,
            reader.problemWith(
                Ref.DESCHEDULER_POLICY,
                "priorityThreshold.name",
                "PriorityClass/"
                    + name
                    + (named == null
                        ? " is not in the input"
                        : " is above " + EvictorReader.HIGHEST_THRESHOLD)));
      }
    }
    return input;
  }
}
