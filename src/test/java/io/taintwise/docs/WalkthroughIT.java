package io.taintwise.docs;

import io.taintwise.testing.Page;
import io.taintwise.testing.Walkthrough;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WalkthroughIT {
  static Stream<String> pages() {
    return Page.all().stream()
        .filter(page -> page.blocks().stream().anyMatch(Walkthrough::uses))
        .map(page -> page.file().toString())
        .filter(
            page ->
                !Walkthrough.NEED_A_CLUSTER.contains(page)
                    && !page.equals(Walkthrough.NEEDS_A_DATABASE));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void thePageIsTrue(String page, @TempDir Path folder) throws IOException {
    new Walkthrough(folder).follow(page);
  }
}
