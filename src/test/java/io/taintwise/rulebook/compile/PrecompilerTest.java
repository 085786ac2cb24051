package io.taintwise.rulebook.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.rulebook.BuiltIn;
import io.taintwise.service.state.UpgradeCheck;
import io.taintwise.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrecompilerTest {
  @Test
  void aChangeToAnyClassMakesAnotherRelease(@TempDir Path classes) throws IOException {
    Set<String> releases = new HashSet<>();
    for (String name : List.of("fact/A", "engine/placement/B", "rulebook/compile/C$1")) {
      for (String content : List.of("before", "after")) {
        Fixtures.write(classes.resolve("io/taintwise/" + name + ".class"), content);
        releases.add(Precompiler.digestOf(classes, ""));
      }
    }
    assertThat(releases).hasSize(6).contains(Precompiler.digestOf(classes, ""));
  }

  @Test
  void theCacheAndTheUpgradeGateGoByTheRelease(@TempDir Path folder) {
    new CompileCache(folder).write("unit", Map.of());
    assertThat(BuiltIn.release()).hasSize(20).isNotEqualTo(BuiltIn.stamp());
    assertThat(folder.resolve("rules").toFile().list())
        .singleElement()
        .asString()
        .contains(BuiltIn.release());
    assertThat(UpgradeCheck.markOf(Fixtures.SHIPPED).release()).isEqualTo(BuiltIn.release());
  }
}
