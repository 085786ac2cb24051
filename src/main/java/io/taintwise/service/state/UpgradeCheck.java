package io.taintwise.service.state;

import io.taintwise.engine.Action;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.Log;
import io.taintwise.service.store.Store;
import java.util.List;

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
    List<Remembered> added =
        decided
            .decisions()
            .filter(
                each ->
                    each.action() == Action.EVICT
                        || (each.workload() != null && each.until() != null))
            .filter(each -> !before.foresaw(each, decided.now()))
            .<Remembered>map(each -> new Remembered.Withheld(each.subject(), each.target()))
            .distinct()
            .toList();
    if (added.size() <= most) {
      return false;
    }
    Log.warn(
        "this release decides "
            + added.size()
            + " eviction(s) that the last one did not, and --max-new-evictions is "
            + most
            + ", so they are held; POST /v1/rules/reload?force=true lets them in");
    added.forEach(decided.memory()::put);
    decided.recall(added);
    decided.decide(decided.now());
    return true;
  }
}
