package io.taintwise.engine.placement;

import io.taintwise.fact.scheduling.Constraint;
import io.taintwise.fact.scheduling.Demand;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * All that the rules said about one workload that is being placed, in the order of their files and
 * lines.
 */
final class Constraints {
  /** A fact, and the rule that stated it. */
  record Ruled<T>(T fact, String rule) {}

  /** What all demands for one resource come to, with the rule and the words of the first. */
  record Need(String resource, long amount, String rule, String words) {}

  private final List<Ruled<Constraint>> all;
  private final Map<Class<?>, List<?>> byType = new HashMap<>();
  private final Map<String, Need> needs = new LinkedHashMap<>();

  Constraints(List<Ruled<Constraint>> all) {
    this.all = all;
    for (Ruled<Demand> demand : of(Demand.class)) {
      new TreeMap<>(demand.fact().amounts().thousandths())
          .forEach(
              (resource, amount) ->
                  needs.merge(
                      resource,
                      new Need(
                          resource,
                          amount,
                          demand.rule(),
                          demand.fact().words().replace("{resource}", resource)),
                      (first, more) ->
                          new Need(
                              resource,
                              first.amount() + more.amount(),
                              first.rule(),
                              first.words())));
    }
  }

  @SuppressWarnings("unchecked") // Each list is filtered by the type that it is kept under.
  <T extends Constraint> List<Ruled<T>> of(Class<T> type) {
    return (List<Ruled<T>>)
        byType.computeIfAbsent(
            type, first -> all.stream().filter(each -> type.isInstance(each.fact())).toList());
  }

  /** That of the first rule, where one is expected. */
  <T extends Constraint> Optional<T> first(Class<T> type) {
    return of(type).stream().findFirst().map(Ruled::fact);
  }

  Collection<Need> needs() {
    return needs.values();
  }

  long needOf(String resource) {
    Need need = needs.get(resource);
    return need == null ? 0 : need.amount();
  }
}
