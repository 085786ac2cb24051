package io.taintwise.engine.taint;

import io.taintwise.engine.Evaluation;
import io.taintwise.fact.derived.taints.DatedTaint;
import io.taintwise.fact.object.ConditionHistory;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.RemovedTaint;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import java.util.ArrayList;
import java.util.List;

/** Warns of an author's rules that need history, which a one-off evaluation does not have. */
public final class MissingHistoryWarnings {
  private MissingHistoryWarnings() {}

  public static List<Warning> warnings(Evaluation state) {
    List<Warning> warnings = new ArrayList<>();
    for (Class<?> past : List.of(ConditionHistory.class, RemovedTaint.class)) {
      for (String rule : state.rules().authorsRulesOn(past)) {
        warnings.add(
            WarningCode.NO_PAST.aboutInput(
                "rule \""
                    + rule
                    + "\" asks for a "
                    + past.getSimpleName()
                    + ", and only the service has a past to tell"));
      }
    }
    for (String rule : state.rules().authorsRulesOn(DatedTaint.class)) {
      if (state.facts().all(GivenTaint.class).stream().anyMatch(each -> each.timeAdded() == null)) {
        warnings.add(
            WarningCode.NO_PAST.aboutInput(
                "rule \""
                    + rule
                    + "\" asks for a DatedTaint, and only the service can date a taint with no timeAdded"));
      }
    }
    return warnings;
  }
}
