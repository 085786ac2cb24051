package io.taintwise.manifest;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.syntax.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the lists that say that another page follows, and whose last page is not in the input. */
final class ListPages {
  /** The pages of one list share these. */
  private record Listing(String kind, String resourceVersion) {}

  private final Map<Listing, Warning> unfinished = new LinkedHashMap<>();

  /** Those whose last page has been seen. Files need not come in the order of their pages. */
  private final Set<Listing> finished = new HashSet<>();

  /** {@code itemKind} is that of its items, since kubectl calls every list "List". */
  void add(String source, Value list, String itemKind) {
    Value metadata = list.get("metadata");
    Listing listing =
        new Listing(itemKind, metadata == null ? "" : metadata.textOf("resourceVersion"));
    if (metadata != null && !metadata.textOf("continue").isEmpty()) {
      String items = itemKind.isEmpty() ? "" : " of " + itemKind + " objects";
      String gap = "the list" + items + " has metadata.continue, so its later pages are missing";
      unfinished.put(listing, WarningCode.MISSING_PAGES.aboutInput(source + ": " + gap));
    } else if (listing.resourceVersion().isEmpty()) {
      // With no version to go by, only a later page can end a list.
      unfinished.remove(listing);
    } else {
      finished.add(listing);
    }
  }

  List<Warning> gaps() {
    unfinished.keySet().removeAll(finished);
    return unfinished.values().stream().distinct().toList();
  }
}
