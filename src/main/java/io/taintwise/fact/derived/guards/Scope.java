package io.taintwise.fact.derived.guards;

import static java.util.Comparator.comparing;

import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Requirement;
import io.taintwise.fact.value.Selector;
import java.util.List;

/**
 * The workloads that a guard, exemption or budget is about.
 *
 * @param namespaces empty for any namespace
 */
public record Scope(Ref owner, List<String> namespaces, Selector selector) {
  /**
   * The labels that must have one given value, and else the first that must have one of several.
   */
  private List<Requirement> keyed() {
    List<Requirement> listed =
        selector.requirements().stream()
            .filter(each -> each.operator().equals("In"))
            .sorted(comparing(Requirement::key))
            .toList();
    List<Requirement> single = listed.stream().filter(each -> each.values().size() == 1).toList();
    return single.isEmpty() ? listed.stream().limit(1).toList() : single;
  }

  public ScopeShape shape() {
    return new ScopeShape(!namespaces.isEmpty(), keyed().stream().map(Requirement::key).toList());
  }

  /** Its shape gives one of these for every workload that it covers, and for few others. */
  public List<String> keys() {
    List<String> keys = namespaces.isEmpty() ? List.of("") : namespaces;
    for (Requirement label : keyed()) {
      keys =
          keys.stream()
              .flatMap(
                  start ->
                      label.values().stream().map(value -> start + "," + label.key() + "=" + value))
              .toList();
    }
    return keys.stream().distinct().toList();
  }

  public boolean covers(Labelled workload) {
    return (namespaces.isEmpty() || namespaces.contains(workload.namespace()))
        && selector.matches(workload.labels());
  }

  @Override
  public int hashCode() {
    return owner.hashCode();
  }
}
