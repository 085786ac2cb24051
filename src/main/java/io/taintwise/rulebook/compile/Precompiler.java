package io.taintwise.rulebook.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import io.taintwise.rulebook.lint.Pitfalls;
import io.taintwise.rulebook.lint.Restrictions;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A build step: indexes and compiles the shipped rules, so that no run has to. */
public final class Precompiler {
  private Precompiler() {}

  /**
   * Takes the classes folder, the rules folder, the project's version and the cookbook's folder.
   */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path classes = Path.of(args[0]);
    writeIndex(
        classes,
        Sources.files(Path.of(args[1]), name -> true),
        Sources.files(Path.of(args[3]), name -> !name.endsWith(".md")),
        args[2]);
    List<Outline> outlines = writeOutlines(classes);
    List<CompilationUnit> units = CompilationUnit.group(outlines, Set.of());
    List<Problem> violations =
        outlines.stream()
            .flatMap(
                each ->
                    Stream.concat(
                        Restrictions.violations(each).stream(),
                        Pitfalls.in(each, Set.of()).stream()))
            .toList();
    if (!violations.isEmpty()) {
      throw new Refusal(Refusal.Cause.RULES, violations);
    }
    Path compiled =
        Files.createDirectories(classes.resolve(CompilationUnit.ROOT_PACKAGE.replace('.', '/')));
    try (Stream<Path> folders = Files.list(compiled)) {
      for (Path folder : folders.toList()) {
        if (units.stream().noneMatch(unit -> classes.resolve(unit.folder()).equals(folder))) {
          PathUtils.deleteDirectory(folder);
        }
      }
    }
    List<CompilationUnit> missing =
        units.stream().filter(unit -> !Files.exists(classes.resolve(unit.modelList()))).toList();
    if (missing.isEmpty()) {
      return;
    }
    for (Map.Entry<String, byte[]> file :
        RuleNetwork.withOwnClassLoader(() -> RuleCompiler.compile(missing)).entrySet()) {
      Path path = classes.resolve(file.getKey());
      PathUtils.createParentDirectories(path);
      Files.write(path, file.getValue());
    }
  }

  private static List<Outline> writeOutlines(Path classes) throws IOException {
    Path folder = Files.createDirectories(classes.resolve(Outlines.resourceOf("")));
    PathUtils.cleanDirectory(folder);
    List<Outline> outlines = new ArrayList<>();
    for (SourceFile file : Sources.BUILT_IN_ONLY.layered()) {
      byte[] parsed = Outlines.parse(file);
      Files.write(folder.resolve(Outlines.nameOf(file)), parsed);
      outlines.add(Outlines.decode(file, parsed));
    }
    return outlines;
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
            "stamp=" + digestOf(classes, "fact", "problem", "manifest", "rulebook"),
            "release=" + digestOf(classes, ""),
            "facts=" + String.join(",", facts),
            "recipes=" + recipes.stream().map(SourceFile::path).collect(joining(",")),
            "files=" + files.stream().map(SourceFile::path).collect(joining(","))));
  }

  /** Of the classes in these packages and below, and of the versions of all libraries. */
  static String digestOf(Path classes, String... packages) throws IOException {
    StringBuilder all =
        new StringBuilder(
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> new File(entry).getName())
                .sorted()
                .collect(joining(" ")));
    for (String name : packages) {
      for (Path file : classFiles(classes, name)) {
        all.append(new String(Files.readAllBytes(file), ISO_8859_1));
      }
    }
    return Text.digest(all.toString(), 20);
  }

  private static List<Path> classFiles(Path classes, String inPackage) {
    return Folders.files(
        classes.resolve("io/taintwise").resolve(inPackage), name -> name.endsWith(".class"));
  }
}
