package io.taintwise.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Packaged;
import io.taintwise.testing.Page;
import io.taintwise.testing.Run;
import io.taintwise.testing.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Does what a page tells its reader to, with the packaged product. A block under "Save … `path`:"
 * is a file. In a console block, each command's output must contain the lines under it, where …
 * stands for anything.
 */
class WalkthroughIT {
  private static final Pattern SAVE = Pattern.compile("(?i).*save (?:this|it) as `([^`]+)`:");

  private Path folder;
  private Served server;

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/tutorial.md"})
  void thePageIsTrue(String page, @TempDir Path start) throws IOException {
    folder = start;
    for (String name : List.of("taintwise", "examples")) {
      Files.createSymbolicLink(folder.resolve(name), Packaged.HOME.resolve(name));
    }
    for (Page.Block block : new Page(Path.of(page)).blocks()) {
      Matcher save = SAVE.matcher(block.lead());
      if (save.matches()) {
        Fixtures.write(folder.resolve(save.group(1)), block.text());
      } else {
        assertThat(block.language()).as(block.text()).isEqualTo("console");
        Stream.of(block.text().split("(?m)^\\$ ", -1))
            .skip(1)
            .map(step -> step.split("\n", 2))
            .forEach(step -> follow(step[0], step[1]));
      }
    }
    assertThat(server).isNotNull();
  }

  private void follow(String command, String expected) {
    if (command.startsWith("cd ")) {
      folder = folder.resolve(command.substring(3));
    } else if (command.endsWith(" &")) {
      server =
          new Served(
              folder,
              Stream.of(command.split(" ", -1)).filter(word -> word.startsWith("--")).toArray());
    } else if (server == null) {
      run(command, expected);
    } else {
      Served.eventually(
          () -> run(command.replace("8080", String.valueOf(server.port())), expected));
    }
  }

  private void run(String command, String expected) {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
    shell.environment().merge("PATH", Packaged.HOME + ":", (path, home) -> home + path);
    Run run = Packaged.run(shell);
    assertThat(run.status()).as("%s\n%s%s", command, run.out(), run.err()).isZero();
    assertThat(run.out())
        .as(command)
        .containsPattern(
            Stream.of(expected.strip().split("…", -1))
                .map(Pattern::quote)
                .collect(joining(".*", "(?s)", "")));
  }
}
