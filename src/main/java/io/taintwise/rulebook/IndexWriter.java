package io.taintwise.rulebook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * A build step: lists the facts, the shipped rules and the recipes, since a jar cannot be listed at
 * run time.
 */
public final class IndexWriter {
  private IndexWriter() {}

  /**
   * Takes the classes folder, the rules folder, the project's version and the cookbook's folder. It
   * fails if a shipped rule has a mistake.
   */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    writeIndex(
        Path.of(args[0]),
        Sources.files(Path.of(args[1]), name -> true),
        Sources.files(Path.of(args[3]), name -> !name.endsWith(".md")),
        args[2]);
    RuleSet unused = new Rulebook().loadForOneEvaluation(Sources.BUILT_IN_ONLY);
  }

  private static void writeIndex(
      Path classes, List<SourceFile> files, List<SourceFile> recipes, String version)
      throws IOException, ClassNotFoundException {
    List<String> facts = new ArrayList<>();
    for (Path file : classFiles(classes, "fact")) {
      String name =
          classes
              .relativize(file)
              .toString()
              .replace(".class", "")
              .replace(File.separatorChar, '.');
      if (name.matches("[\\w.]+") && Modifier.isPublic(Class.forName(name).getModifiers())) {
        facts.add(name);
      }
    }
    Path index = classes.resolve(BuiltIn.INDEX);
    PathUtils.createParentDirectories(index);
    Files.write(
        index,
        List.of(
            "version=" + version,
            "release=" + digestOf(classes),
            "facts=" + String.join(",", facts),
            "recipes=" + recipes.stream().map(SourceFile::path).collect(joining(",")),
            "files=" + files.stream().map(SourceFile::path).collect(joining(","))));
  }

  /** Of all classes, and of the versions of all libraries. */
  static String digestOf(Path classes) throws IOException {
    StringBuilder all =
        new StringBuilder(
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getName())
                .sorted()
                .collect(joining(" ")));
    for (Path file : classFiles(classes, "")) {
      all.append(new String(Files.readAllBytes(file), ISO_8859_1));
    }
    return Text.digest(all.toString(), 20);
  }

  private static List<Path> classFiles(Path classes, String inPackage) {
    return Folders.files(
        classes.resolve("io/taintwise").resolve(inPackage), name -> name.endsWith(".class"));
  }
}
