package io.taintwise.rulebook;

import static java.util.stream.Collectors.joining;

import io.taintwise.manifest.syntax.Text;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rule files that are compiled and cached together, in a package named after their content. Each
 * file is its own unit, unless the author's files share declarations.
 */
record Unit(String packageName, List<Outline> outlines) {
  static final String ROOT_PACKAGE = "taintwise.compiled";
  private static final Pattern PACKAGE_LINE =
      Pattern.compile("(?m)^[ \\t]*package\\s+[\\w.]+[ \\t]*;?");

  private static final Pattern EFFECT =
      Pattern.compile("(?<![\\w$.])(NO_SCHEDULE|PREFER_NO_SCHEDULE|NO_EXECUTE)\\b");

  static Unit of(List<Outline> outlines) {
    String content =
        outlines.stream()
            .map(each -> each.file().path() + "\0" + each.file().text())
            .collect(joining("\0"));
    return new Unit(ROOT_PACKAGE + ".u" + Text.digest(BuiltIn.stamp() + content, 20), outlines);
  }

  String folder() {
    return packageName.replace('.', '/') + "/";
  }

  /** Goes before a file's first line, so that authors need no imports and no line moves. */
  String prelude(Outline outline) {
    StringBuilder prelude = new StringBuilder("package " + packageName + "; ");
    for (String fact : BuiltIn.factNames()) {
      if (!declares(fact)) {
        prelude.append("import io.taintwise.fact.").append(fact).append("; ");
      }
    }
    for (String type :
        List.of("time.Duration", "time.Instant", "util.List", "util.Map", "util.Set")) {
      if (Outline.word(outline.code(), type.substring(type.indexOf('.') + 1), 0)
          < outline.code().length()) {
        prelude.append("import java.").append(type).append("; ");
      }
    }
    return prelude.toString();
  }

  /**
   * A team's own type wins over a fact of its name. One that is never made only annotates the fact.
   */
  private boolean declares(String type) {
    Pattern declared = Pattern.compile("\\bdeclare\\s+" + type + "\\b");
    return outlines.stream().anyMatch(each -> each.code().contains("new " + type + "("))
        && outlines.stream().anyMatch(each -> declared.matcher(each.topLevel()).find());
  }

  /** What Drools compiles. */
  String drl(Outline outline) {
    StringBuilder text = new StringBuilder(outline.file().text());
    Matcher own = PACKAGE_LINE.matcher(outline.topLevel());
    if (own.find()) {
      text.replace(own.start(), own.end(), own.group().replaceAll("[^\\n]", " "));
    }
    // Drools does not see static imports in a constraint.
    List<Integer> effects =
        EFFECT
            .matcher(outline.code())
            .results()
            .map(MatchResult::start)
            .sorted(Comparator.reverseOrder())
            .toList();
    effects.forEach(at -> text.insert(at, "Effect."));
    return prelude(outline) + text + "\n";
  }
}
