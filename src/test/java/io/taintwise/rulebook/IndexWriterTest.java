package io.taintwise.rulebook;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.service.state.UpgradeCheck;
import io.taintwise.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexWriterTest {
  @Test
  void aChangeToAnyClassMakesAnotherRelease(@TempDir Path classes) throws IOException {
    Set<String> releases = new HashSet<>();
    for (String name : List.of("fact/A", "engine/placement/B", "rulebook/compile/C$1")) {
      for (String content : List.of("before", "after")) {
        Fixtures.write(classes.resolve("io/taintwise/" + name + ".class"), content);
        releases.add(IndexWriter.digestOf(classes));
      }
    }

    assertThat(releases).hasSize(6).contains(IndexWriter.digestOf(classes));
  }

  @Test
  void theUpgradeGateGoesByTheRelease() {
    assertThat(UpgradeCheck.markOf(Fixtures.SHIPPED).release())
        .hasSize(20)
        .isEqualTo(BuiltIn.release());
  }
}
