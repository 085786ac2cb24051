package io.taintwise.service;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** More seeds than the quick tests have time for. */
class IncrementalEqualsFreshIT {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 6, 7})
  void afterAnySequence(long seed, @TempDir Path folder) {
    IncrementalEqualsFreshTest.check(seed, folder);
  }
}
