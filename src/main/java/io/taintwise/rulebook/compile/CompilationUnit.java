package io.taintwise.rulebook.compile;

import static java.util.stream.Collectors.joining;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.SourceFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rule files that are compiled and cached together, in a package named after their content. Each
 * file is its own unit, unless the author's files share declarations.
 */
public record CompilationUnit(String packageName, List<Outline> outlines) {
  static final String ROOT_PACKAGE = "taintwise.compiled";

  private static final Pattern PACKAGE_LINE = Pattern.compile("\\A\\s*package\\s+[\\w.]+[ \\t]*;?");

  private static final Pattern EFFECT =
      Pattern.compile("(?<![\\w$.])(?:NO_SCHEDULE|PREFER_NO_SCHEDULE|NO_EXECUTE)\\b");
  private static final Pattern ANNOTATIONS_ONLY =
      Pattern.compile("\\w+(\\s*+@\\w++(\\s*+\\([^)]*+\\))?)++\\s*end");

  private static final List<Class<?>> JAVA_TYPES =
      List.of(Duration.class, Instant.class, List.class, Map.class, Set.class);

  /** {@code own} tells the author's files from the built-in ones. */
  public static List<CompilationUnit> group(List<Outline> outlines, Set<SourceFile> own) {
    List<Outline> authors = outlines.stream().filter(each -> own.contains(each.file())).toList();
    boolean together = authors.stream().anyMatch(Outline::hasDeclarations);
    List<CompilationUnit> units = new ArrayList<>(together ? List.of(of(authors)) : List.of());
    outlines.stream()
        .filter(each -> !together || !own.contains(each.file()))
        .forEach(each -> units.add(of(List.of(each))));
    return units;
  }

  private static CompilationUnit of(List<Outline> outlines) {
    String content =
        outlines.stream()
            .map(each -> each.file().path() + "\0" + each.file().text())
            .collect(joining("\0"));
    return new CompilationUnit(
        ROOT_PACKAGE + ".u" + Text.digest(BuiltIn.stamp() + content, 20), outlines);
  }

  String folder() {
    return packageName.replace('.', '/') + "/";
  }

  /** The file that lists the unit's model classes. */
  String modelList() {
    return folder() + RuleCompiler.MODELS;
  }

  /** Goes before a file's first line, so that authors need no imports and no line moves. */
  String prelude(Outline outline) {
    Set<String> taken = ownTypes();
    return Stream.concat(
            BuiltIn.factClasses().values().stream(),
            JAVA_TYPES.stream()
                .filter(type -> RuleText.hasWord(outline.code(), type.getSimpleName()))
                .map(Class::getName))
        .filter(type -> !taken.contains(simpleName(type)))
        .map(type -> "import " + type + "; ")
        .collect(joining("", "package " + packageName + "; ", ""));
  }

  /** What Drools compiles. */
  String drl(Outline outline) {
    StringBuilder text = new StringBuilder(outline.file().text());
    Matcher ownPackage = PACKAGE_LINE.matcher(outline.code());
    if (ownPackage.find()) {
      text.replace(0, ownPackage.end(), ownPackage.group().replaceAll("[^\\n]", " "));
    }
    List<MatchResult> effects = new ArrayList<>(EFFECT.matcher(outline.code()).results().toList());
    Collections.reverse(effects);
    // Drools does not see static imports in a constraint, so an effect needs its type.
    effects.forEach(found -> text.insert(found.start(), "Effect."));
    return prelude(outline) + AccumulateConditions.madeSafe(text.toString()) + "\n";
  }

  /**
   * The types that the author declares or imports. They win over facts of the same name, so that a
   * new fact breaks nobody's rules. A declaration that is never used to make a fact only annotates
   * ours.
   */
  private Set<String> ownTypes() {
    Set<String> names = new HashSet<>();
    for (Outline outline : outlines) {
      for (Outline.Part type : outline.parts(PartKind.TYPE)) {
        String declaration = outline.code().substring(type.start(), type.end());
        if (!ANNOTATIONS_ONLY.matcher(declaration).matches()
            || outlines.stream()
                .anyMatch(each -> RuleText.hasWord(each.code(), "new " + type.name()))) {
          names.add(type.name());
        }
      }
      outline.parts(PartKind.IMPORT).stream()
          .filter(
              each ->
                  !each.name().startsWith("io.taintwise.")
                      && BuiltIn.factClasses().containsKey(simpleName(each.name())))
          .forEach(each -> names.add(simpleName(each.name())));
    }
    return names;
  }

  private static String simpleName(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }
}
