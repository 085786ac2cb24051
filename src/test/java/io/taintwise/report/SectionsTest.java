package io.taintwise.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SectionsTest {
  private static String printed(boolean markdown, List<String> names) {
    return Terminal.captured(
        out ->
            new Sections(out, markdown)
                .print("Nodes", names, 1, "Name|+Note", it -> List.of(it, "a|b")));
  }

  @Test
  void aLongTableIsCutAndSaysSo() {
    List<String> names = List.of("x", "y", "z");
    String rest = "and 2 more; the JSON form lists all\n";
    assertThat(printed(false, names)).isEqualTo("\nNodes (3)\n  NAME\n  x\n    a|b\n  " + rest);
    assertThat(printed(true, names))
        .isEqualTo("\n#### Nodes (3)\n\n| Name | Note |\n|---|---|\n| `x` | `a\\|b` |\n\n" + rest);
  }

  @Test
  void anEmptyTableIsLeftOut() {
    assertThat(printed(false, List.of())).isEmpty();
  }
}
