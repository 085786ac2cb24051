package io.taintwise.engine;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;

import io.taintwise.fact.AcceptedWish;
import io.taintwise.fact.GivenTaint;
import io.taintwise.fact.Objection;
import io.taintwise.fact.Ref;
import io.taintwise.fact.StandingWish;
import io.taintwise.fact.Taint;
import io.taintwise.fact.TaintWish;
import io.taintwise.fact.Tainted;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.RuleSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects of an evaluation, and the session that their facts are in. */
final class Holdings {
  private final RuleSet rules;
  private final RuleSession session;
  private final Outcomes outcomes = new Outcomes();
  private final Map<Ref, ManifestObject> objects = new HashMap<>();

  Holdings(RuleSet rules) {
    this.rules = rules;
    session = new RuleSession(rules, outcomes);
  }

  RuleSet rules() {
    return rules;
  }

  RuleSession session() {
    return session;
  }

  Outcomes outcomes() {
    return outcomes;
  }

  Map<Ref, ManifestObject> objects() {
    return objects;
  }

  String uidOf(Ref ref) {
    ManifestObject object = objects.get(ref);
    return object == null ? "" : object.uid();
  }

  /** The taints that the submitted target carries. */
  List<GivenTaint> submittedTaints(Ref target) {
    ManifestObject object = objects.get(target);
    return object == null ? List.of() : object.facts(GivenTaint.class);
  }

  /** The target's taints as the rules leave them, in upstream's order. */
  List<Tainted> standingTaints(Ref target) {
    List<Tainted> standing = outcomes.of(Slot.of(target), Tainted.class);
    if (standing.size() > 1) {
      Map<Taint, TaintWish> wishes = new HashMap<>();
      outcomes
          .of(Slot.of(target), StandingWish.class)
          .forEach(each -> wishes.put(each.identity(), each.wish()));
      standing.sort(
          comparing(
                  (Tainted each) -> wishes.get(each.taint().identity()), nullsLast(naturalOrder()))
              .thenComparing(Tainted::taint));
    }
    return standing;
  }

  Origin originOf(TaintWish wish) {
    return new Origin(wish.by(), wish.policy(), session.ruleBehind(wish), wish.reason());
  }

  Origin originOf(Objection objection) {
    return new Origin(
        objection.by(), objection.policy(), session.ruleBehind(objection), objection.reason());
  }

  /** The wish that puts this taint on the target, or null. */
  @Nullable TaintWish adding(Ref target, Taint taint) {
    return outcomes.of(Slot.of(target), StandingWish.class).stream()
        .map(StandingWish::wish)
        .filter(wish -> wish.taint().equals(taint))
        .findFirst()
        .orElse(null);
  }

  /** The last wish that takes this identity off the target, or null. */
  @Nullable TaintWish removing(Ref target, Taint identity) {
    return outcomes.of(Slot.of(target), AcceptedWish.class).stream()
        .map(AcceptedWish::wish)
        .filter(wish -> wish.removes() && wish.identity().equals(identity))
        .max(naturalOrder())
        .orElse(null);
  }
}
