package io.taintwise.manifest.folder;

import static java.util.Objects.requireNonNull;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of {@code --exclude} and of {@code .taintwiseignore} files. They read as in a
 * .gitignore.
 */
final class Exclusions {
  private static final String FILE = ".taintwiseignore";

  private record Entry(Path base, List<PathMatcher> matchers, boolean anchored, boolean takesBack) {
    /** A folder on the way counts too, unless it is the one that was named or above that. */
    boolean covers(Path file, Path root) {
      for (Path each = file;
          each != null && !each.equals(root) && each.startsWith(base) && !each.equals(base);
          each = each.getParent()) {
        Path tried = anchored ? base.relativize(each) : each.getFileName();
        if (matchers.stream().anyMatch(matcher -> matcher.matches(tried))) {
          return true;
        }
      }
      return false;
    }
  }

  private final Path root;
  private final List<Entry> options = new ArrayList<>();
  private final Map<Path, List<Entry>> byFolder = new HashMap<>();

  /** An option's pattern may start from the folder that is read, or from the current one. */
  Exclusions(Path folder, List<String> patterns) {
    root = absolute(folder);
    for (String pattern : patterns) {
      Stream.of(root, absolute(Path.of("")), requireNonNull(root.getRoot()))
          .forEach(base -> options.add(entry(base, pattern, Problem.at("--exclude", 0, ""))));
    }
  }

  static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** Of the patterns that cover it, the last one counts. */
  boolean excludes(Path file) {
    Path whole = absolute(file);
    return Stream.concat(entriesFor(whole.getParent()).stream(), options.stream())
        .filter(each -> each.covers(whole, root))
        .reduce((earlier, later) -> later)
        .map(each -> !each.takesBack())
        .orElse(false);
  }

  private List<Entry> entriesFor(@Nullable Path folder) {
    if (folder == null) {
      return List.of();
    }
    List<Entry> entries = byFolder.get(folder);
    if (entries == null) {
      entries = new ArrayList<>(entriesFor(folder.getParent()));
      Path file = folder.resolve(FILE);
      List<String> lines =
          Files.isRegularFile(file)
              ? Text.decode(Folders.bytes(file)).lines().map(String::strip).toList()
              : List.of();
      for (int index = 0; index < lines.size(); index++) {
        if (!lines.get(index).isEmpty() && !lines.get(index).startsWith("#")) {
          entries.add(entry(folder, lines.get(index), Problem.at(file.toString(), index + 1, "")));
        }
      }
      byFolder.put(folder, entries);
    }
    return entries;
  }

  private static Entry entry(Path base, String pattern, Problem place) {
    String body = pattern.replaceFirst("^!", "").replaceFirst("/$", "");
    String glob = body.replaceFirst("^\\.?/", "");
    try {
      // To the JDK, **/ stands for at least one folder.
      return new Entry(
          base,
          Stream.of(glob, glob.replace("**/", ""))
              .map(each -> base.getFileSystem().getPathMatcher("glob:" + each))
              .toList(),
          body.contains("/"),
          pattern.startsWith("!"));
    } catch (IllegalArgumentException malformed) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          Problem.at(place.source(), place.line(), "`" + pattern + "` is not a glob"));
    }
  }
}
