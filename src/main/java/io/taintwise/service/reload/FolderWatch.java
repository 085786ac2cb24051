package io.taintwise.service.reload;

import io.taintwise.manifest.Folders;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Tells when watched files have changed and then stayed as they are. It compares listings, since
 * file events are lost across symlink swaps, renamed folders and network mounts.
 */
public final class FolderWatch {
  /** How often to call {@link #hasSettledAfterChange}. */
  public static final Duration INTERVAL = Duration.ofMillis(250);

  private static final int QUIET_LOOKS = 2;

  private final Supplier<List<Path>> folders;
  private List<Object> seen;
  private int quietLooks = QUIET_LOOKS;

  public FolderWatch(Supplier<List<Path>> folders) {
    this.folders = folders;
    seen = listing();
  }

  /** True once for each change, when two more looks have found nothing new. */
  public boolean hasSettledAfterChange() {
    List<Object> listing = listing();
    if (!listing.equals(seen)) {
      seen = listing;
      quietLooks = 0;
      return false;
    }
    return quietLooks < QUIET_LOOKS && ++quietLooks == QUIET_LOOKS;
  }

  private List<Object> listing() {
    List<Object> listing = new ArrayList<>();
    try {
      for (Path folder : folders.get()) {
        boolean named = Files.isRegularFile(folder);
        if (!Files.exists(folder)) {
          listing.add(folder);
          continue;
        }
        Folders.visit(
            folder,
            name ->
                named
                    || Sources.isRuleFile(name)
                    || Folders.isManifest(name)
                    || Folders.isTest(name),
            (file, about) ->
                listing.add(
                    Arrays.asList(file, about.size(), about.lastModifiedTime(), about.fileKey())));
      }
    } catch (Refusal unreadable) {
      listing.add(unreadable.problems());
    }
    return listing;
  }
}
