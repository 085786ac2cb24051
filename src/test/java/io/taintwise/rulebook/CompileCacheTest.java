package io.taintwise.rulebook;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.manifest.Folders;
import io.taintwise.rulebook.compile.CompileCache;
import io.taintwise.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCacheTest {
  private static final Sources KEEPING =
      new Sources(
          true,
          List.of(
              Fixtures.file(
                  "mine.drl",
                  "rule \"mine\" when $e : Eviction() then insertLogical(Keep.of($e, \"mine\")); end")),
          List.of());

  @Test
  void aDamagedNameInACachedArchiveIsCompiledAgain(@TempDir Path folder) throws IOException {
    new Rulebook(new CompileCache(folder)).load(KEEPING);
    List<Path> archives = Folders.files(folder, name -> name.endsWith(".zip"));
    Map<Path, String> damaged = new HashMap<>();
    for (Path archive : archives) {
      damaged.put(
          archive, Files.readString(archive, ISO_8859_1).replaceFirst("\\.class", ".clasz"));
      Files.writeString(archive, damaged.get(archive), ISO_8859_1);
    }
    damaged.values().removeIf(text -> !text.contains(".clasz"));

    RuleSet rules = new Rulebook(new CompileCache(folder)).load(KEEPING);

    assertThat(
            Fixtures.evaluate(rules, node("a", "{key: k, effect: NoExecute}") + pod("p", "a", ""))
                .decisions())
        .extracting(Decision::action)
        .containsExactly(Action.KEEP);
    assertThat(damaged).isNotEmpty();
    for (Path archive : damaged.keySet()) {
      assertThat(Files.readString(archive, ISO_8859_1)).doesNotContain(".clasz");
    }
  }
}
