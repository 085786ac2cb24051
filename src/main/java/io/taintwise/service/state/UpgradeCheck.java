package io.taintwise.service.state;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.Log;
import io.taintwise.service.store.Store;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Applies {@code --max-new-evictions} to what a new release decides. The old release's rules are
 * gone, so its last decisions are the baseline, and what is past the limit can only be held.
 */
public record UpgradeCheck(Store store, long most) {
  /** The memory entry which says that these rules, in this release, need no check. */
  public static Remembered.DecidedBy markOf(RuleSet rules) {
    return new Remembered.DecidedBy(BuiltIn.release(), rules.revision());
  }

  /** Call it after every decision. Returns whether it has changed the decisions. */
  boolean run(Evaluation decided) {
    if (!decided.memory().put(markOf(decided.rules())) || most == Long.MAX_VALUE) {
      return false;
    }
    AnnouncedDecisions before = new AnnouncedDecisions(store);
    Set<Remembered> added = new LinkedHashSet<>();
    for (Decision each : decided.decisions().toList()) {
      boolean evicts =
          each.action() == Action.EVICT || (each.workload() != null && each.until() != null);
      if (evicts && !before.foresaw(each, decided.now())) {
        added.add(new Remembered.Withheld(each.subject(), each.target()));
      }
    }
    if (added.size() <= most) {
      return false;
    }
    String message =
        "this release decides %s eviction(s) that the last one did not, and --max-new-evictions is %s, so they are held; POST /v1/rules/reload?force=true lets them in";
    Log.warn(message.formatted(added.size(), most));
    added.forEach(decided.memory()::put);
    decided.recall(List.copyOf(added));
    decided.decide(decided.now());
    return true;
  }
}
