package io.taintwise.testing;

import io.taintwise.manifest.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the project. */
public record Page(Path file) {
  /** A fenced block, with the line of text above it. */
  public record Block(String lead, String language, String text) {}

  private static final Pattern FENCED = Pattern.compile("(?m)^(.*)\n\n```(\\w*)\n((?s:.*?))^```$");

  public static List<Page> all() {
    return Stream.concat(
            Stream.of(Path.of("README.md"), Path.of("examples/cookbook/README.md")),
            Folders.files(Path.of("docs"), name -> name.endsWith(".md")).stream())
        .map(Page::new)
        .toList();
  }

  public String text() {
    return Fixtures.read(file);
  }

  public List<Block> blocks() {
    // A block may follow another at once, whose closing fence is then its lead.
    return FENCED
        .matcher(text().replace("```\n\n```", "```\n\n\n```"))
        .results()
        .map(found -> new Block(found.group(1), found.group(2), found.group(3)))
        .toList();
  }
}
