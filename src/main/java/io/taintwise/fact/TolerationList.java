package io.taintwise.fact;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.List;

/** A workload's tolerations, in order. Workloads with equal lists share one fact. */
public record TolerationList(String targetKind, List<ListedToleration> entries) {
  public boolean has(Toleration toleration) {
    return positionOf(toleration) < entries.size();
  }

  /** Where the toleration first stands; past the end if it is not listed. */
  public int positionOf(Toleration toleration) {
    int position = 0;
    while (position < entries.size() && !entries.get(position).toleration().equals(toleration)) {
      position++;
    }
    return position;
  }

  /**
   * This list with the toleration and no time limit: in the place of an equal one, or else at the
   * end.
   */
  public TolerationList overwriting(Toleration toleration) {
    List<ListedToleration> changed = new ArrayList<>(entries);
    changed.replaceAll(
        entry ->
            entry.toleration().equals(toleration)
                ? new ListedToleration(entry.position(), toleration, null)
                : entry);
    if (!has(toleration)) {
      changed.add(new ListedToleration(changed.size(), toleration, null));
    }
    return new TolerationList(targetKind, List.copyOf(changed));
  }

  /** This list with the defaults at its end, in the order of their keys. */
  public TolerationList appending(List<DefaultToleration> defaults) {
    List<ListedToleration> changed = new ArrayList<>(entries);
    defaults.stream()
        .sorted(comparing(each -> each.toleration().key()))
        .forEach(
            each ->
                changed.add(
                    new ListedToleration(changed.size(), each.toleration(), each.seconds())));
    return new TolerationList(targetKind, List.copyOf(changed));
  }

  @Override
  public String toString() {
    return entries.toString();
  }
}
