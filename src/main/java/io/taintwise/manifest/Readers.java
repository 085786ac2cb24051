package io.taintwise.manifest;

import io.taintwise.manifest.kinds.Interner;
import io.taintwise.manifest.kinds.NamedPaths;

/**
 * Makes the readers of a standing service. They share equal values, and keep every path that any of
 * its rule sets has named, so that equal manifests give equal facts across a reload.
 */
public final class Readers {
  private final Interner shared = new Interner();
  private NamedPaths paths = NamedPaths.NONE;

  public ManifestReader open() {
    return new ManifestReader(shared, paths());
  }

  public synchronized NamedPaths paths() {
    return paths;
  }

  /** Readers that are opened from here on keep these paths too. */
  public synchronized void widen(NamedPaths more) {
    paths = paths.with(more);
  }
}
