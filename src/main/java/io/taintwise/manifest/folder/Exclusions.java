package io.taintwise.manifest.folder;

import static java.util.Objects.requireNonNull;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of {@code --exclude} and of {@code .taintwiseignore} files. They read as in a
 * .gitignore.
 */
final class Exclusions {
  private static final String FILE = ".taintwiseignore";

  private record Entry(Path base, FastIgnoreRule rule) {
    boolean matches(Path path, boolean isFolder) {
      String below = path.startsWith(base) ? base.relativize(path).toString() : "";
      return !below.isEmpty()
          && rule.isMatch(below.replace(File.separatorChar, '/'), isFolder, /* pathMatch= */ true);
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
          .forEach(base -> options.add(entry(base, pattern, "--exclude", 0)));
    }
  }

  static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** A folder on the way counts too, unless it is the one that was named or above that. */
  boolean excludes(Path file) {
    Path whole = absolute(file);
    for (Path each = whole; each != null && !each.equals(root); each = each.getParent()) {
      if (isIgnored(each, !each.equals(whole))) {
        return true;
      }
    }
    return false;
  }

  /** Of the patterns that match, the last one counts. */
  private boolean isIgnored(Path path, boolean isFolder) {
    return Stream.concat(entriesFor(path.getParent()).stream(), options.stream())
        .filter(each -> each.matches(path, isFolder))
        .reduce((earlier, later) -> later)
        .map(each -> each.rule().getResult())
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
          entries.add(entry(folder, lines.get(index), file.toString(), index + 1));
        }
      }
      byFolder.put(folder, entries);
    }
    return entries;
  }

  private static Entry entry(Path base, String pattern, String source, int line) {
    FastIgnoreRule rule = new FastIgnoreRule(pattern.replaceFirst("^(!?)\\./", "$1/"));
    if (rule.isEmpty()) {
      Problem problem = Problem.at(source, line, "`" + pattern + "` is not a glob");
      throw new Refusal(Refusal.Cause.UNREADABLE, problem);
    }
    return new Entry(base, rule);
  }
}
