package io.taintwise.authoring.editor;

import static java.util.Objects.requireNonNull;

import io.taintwise.manifest.Folders;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The rules folder that a file lies in, and the policies folder beside it.
 *
 * @param rules the nearest folder named {@code rules}, or else the file's own
 */
record Layer(Path rules) {
  static Layer of(Path file) {
    Path own = requireNonNull(file.getParent());
    for (Path folder = own; folder != null; folder = folder.getParent()) {
      if (folder.endsWith("rules")
          || (folder.endsWith("policies") && !Sources.isRuleFile(file.toString()))) {
        return new Layer(folder.resolveSibling("rules"));
      }
    }
    return new Layer(own);
  }

  /** The files on disk, with the open ones as they are in the editor. */
  Sources sources(boolean builtIn, Map<Path, String> open) {
    return new Sources(
        builtIn,
        files(rules, Sources::isRuleFile, open),
        rules.endsWith("rules")
            ? files(rules.resolveSibling("policies"), Folders::isManifest, open)
            : List.of());
  }

  private static List<SourceFile> files(
      Path folder, Predicate<String> wanted, Map<Path, String> open) {
    Map<String, SourceFile> files = new TreeMap<>();
    Sources.files(Files.isDirectory(folder) ? folder : null, wanted)
        .forEach(file -> files.put(file.shown(), file));
    open.forEach(
        (file, text) -> {
          if (file.startsWith(folder) && wanted.test(String.valueOf(file.getFileName()))) {
            files.put(
                file.toString(),
                new SourceFile(
                    folder.relativize(file).toString().replace(File.separatorChar, '/'),
                    file.toString(),
                    text));
          }
        });
    return List.copyOf(files.values());
  }
}
