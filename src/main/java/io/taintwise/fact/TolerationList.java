package io.taintwise.fact;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** This list with the entry put at the position, or appended when that lies past the end. */
  public TolerationList with(int position, Toleration toleration, @Nullable Long seconds) {
    List<ListedToleration> changed = new ArrayList<>(entries);
    if (position < entries.size()) {
      changed.set(position, new ListedToleration(position, toleration, seconds));
    } else {
      changed.add(new ListedToleration(entries.size(), toleration, seconds));
    }
    return new TolerationList(targetKind, List.copyOf(changed));
  }

  @Override
  public String toString() {
    return entries.toString();
  }
}
