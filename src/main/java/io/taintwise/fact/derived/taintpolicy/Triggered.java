package io.taintwise.fact.derived.taintpolicy;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.policy.ConditionPolicy;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All of a policy's add conditions, or all of its remove conditions, hold on a target that it
 * selects.
 *
 * @param statuses the conditions in words, such as "Ready is False"
 * @param since when the last of them changed; null when one does not say
 */
public record Triggered(
    ConditionPolicy policy, Ref target, boolean removes, String statuses, @Nullable Instant since) {
  public static Triggered toAdd(Selected selected, List<Passed> passed) {
    return of(selected, false, passed);
  }

  public static Triggered toRemove(Selected selected, List<Passed> passed) {
    return of(selected, true, passed);
  }

  /** The conditions that hold, as the policy has them. */
  public String tests() {
    return String.valueOf(removes ? policy.removeOn() : policy.addOn());
  }

  private static Triggered of(Selected selected, boolean removes, List<Passed> passed) {
    String statuses =
        passed.stream()
            .map(each -> each.test().type() + " is " + each.status())
            .distinct()
            .sorted()
            .collect(joining(" and "));
    Instant latest = Instant.MIN;
    for (Passed each : passed) {
      latest = each.since() == null ? Instant.MAX : Times.later(latest, each.since());
    }
    return new Triggered(
        selected.policy(),
        selected.target(),
        removes,
        statuses,
        latest.equals(Instant.MAX) ? null : latest);
  }
}
