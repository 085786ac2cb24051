package io.taintwise.rulebook;

import static java.util.stream.Collectors.joining;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A build step: indexes and compiles the shipped rules, so that no run has to. */
public final class Precompiler {
  private Precompiler() {}

  /** Takes the classes folder, the rules folder, the project's version and Drools' version. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path classes = Path.of(args[0]);
    writeIndex(classes, Sources.files(Path.of(args[1]), name -> true), args[2], args[3]);
    List<Unit> units =
        Sources.BUILT_IN_ONLY.layered().stream()
            .map(file -> Unit.of(List.of(Outline.of(file))))
            .toList();
    List<Problem> violations =
        units.stream()
            .flatMap(unit -> Restrictions.violations(unit.outlines().get(0)).stream())
            .toList();
    if (!violations.isEmpty()) {
      throw new Refusal(Refusal.Cause.RULES, violations);
    }
    Path compiled = Files.createDirectories(classes.resolve(Unit.ROOT_PACKAGE.replace('.', '/')));
    try (Stream<Path> folders = Files.list(compiled)) {
      for (Path folder : folders.toList()) {
        if (units.stream().noneMatch(unit -> classes.resolve(unit.folder()).equals(folder))) {
          PathUtils.deleteDirectory(folder);
        }
      }
    }
    List<Unit> missing =
        units.stream()
            .filter(unit -> !Files.exists(classes.resolve(unit.folder() + RuleCompiler.MODELS)))
            .toList();
    if (missing.isEmpty()) {
      return;
    }
    for (Map.Entry<String, byte[]> file :
        KieBases.withOwnClassLoader(() -> RuleCompiler.compile(missing)).entrySet()) {
      Path path = classes.resolve(file.getKey());
      PathUtils.createParentDirectories(path);
      Files.write(path, file.getValue());
    }
  }

  private static void writeIndex(
      Path classes, List<SourceFile> files, String version, String drools)
      throws IOException, ClassNotFoundException {
    List<String> facts = new ArrayList<>();
    StringBuilder linked = new StringBuilder(drools);
    for (Path file :
        Folders.files(classes.resolve("io/taintwise/fact"), name -> name.endsWith(".class"))) {
      String name = file.getFileName().toString().replace(".class", "");
      linked.append(HexFormat.of().formatHex(Files.readAllBytes(file)));
      if (name.matches("\\w+")
          && Modifier.isPublic(Class.forName("io.taintwise.fact." + name).getModifiers())) {
        facts.add(name);
      }
    }
    linked.append(
        HexFormat.of()
            .formatHex(Files.readAllBytes(classes.resolve("io/taintwise/rulebook/Unit.class"))));
    Path index = classes.resolve(BuiltIn.INDEX);
    PathUtils.createParentDirectories(index);
    Files.write(
        index,
        List.of(
            "version=" + version,
            "stamp=" + Text.digest(linked.toString(), 20),
            "facts=" + String.join(",", facts),
            "files=" + files.stream().map(SourceFile::path).collect(joining(","))));
  }
}
