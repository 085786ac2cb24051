package io.taintwise.fact.scheduling;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.TargetSet;
import io.taintwise.fact.value.TargetTest;
import java.util.Set;

/**
 * Refuses targets for what they are, whoever else runs there. Make one with {@code Filter.refusing}
 * or {@code Filter.requiring}.
 *
 * @param required the targets that fail the test are refused; otherwise those that pass it
 * @param words for the scheduler's one-line message, such as "node(s) were unschedulable"
 * @param detail what {@code where} adds to the words; may be empty
 * @param first it is reported before the target's taints
 */
public record Filter(
    ToPlace subject, TargetTest test, boolean required, String words, String detail, boolean first)
    implements Constraint {
  public static Filter refusing(ToPlace subject, Ref target, String words) {
    return refusing(subject, new TargetSet("", Set.of(target)), words);
  }

  public static Filter refusing(ToPlace subject, TargetTest targets, String words) {
    return new Filter(
        requireNonNull(subject), requireNonNull(targets), false, requireNonNull(words), "", false);
  }

  public static Filter requiring(ToPlace subject, Ref target, String words) {
    return requiring(subject, new TargetSet("", Set.of(target)), words);
  }

  public static Filter requiring(ToPlace subject, TargetTest targets, String words) {
    return new Filter(
        requireNonNull(subject), requireNonNull(targets), true, requireNonNull(words), "", false);
  }

  public Filter because(String more) {
    return new Filter(subject, test, required, words, requireNonNull(more), first);
  }

  public Filter beforeTaints() {
    return new Filter(subject, test, required, words, detail, true);
  }
}
