package io.taintwise.fact.scheduling;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;

/**
 * Something that bears on where a workload lands and was not checked. The answer has it as a
 * warning.
 */
public record Caveat(ToPlace subject, Warning warning) implements Constraint {
  /** About the workload, or for a pod its controller. */
  public static Caveat of(ToPlace subject, String field, String message) {
    return of(WarningCode.OWN_RULE, subject, field, message);
  }

  public static Caveat of(WarningCode code, ToPlace subject, String field, String message) {
    Ref about =
        subject instanceof PodToPlace pod ? pod.controller() : ((BindingToPlace) subject).ref();
    return new Caveat(
        subject, new Warning(code, about == null ? "" : about.toString(), field, message));
  }

  public static Caveat aboutInput(ToPlace subject, String message) {
    return aboutInput(WarningCode.OWN_RULE, subject, message);
  }

  public static Caveat aboutInput(WarningCode code, ToPlace subject, String message) {
    return new Caveat(subject, code.aboutInput(message));
  }
}
