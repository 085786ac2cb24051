package io.taintwise.rulebook.lint;

import io.taintwise.fact.value.FieldPath;
import io.taintwise.manifest.kinds.Confidential;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.problem.Problem;
import io.taintwise.rulebook.FieldsReadByRules;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Drools compiles, and then silently does not do as its author meant. */
public final class Pitfalls {
  private static final Pattern AS_TEXT =
      Pattern.compile(
          "(?<![\\w$])(effect|taint|target|ref|node|cluster)\\s*(?:[=!]=|(?:not\\s+)?in\\s*\\()\\s*\"");
  private static final Pattern AS_BOOLEAN =
      Pattern.compile("(?<![\\w$])status\\s*[=!]=\\s*(?:true|false)\\b");
  private static final Pattern AS_NUMBER =
      Pattern.compile(
          "(?<![\\w$])(?:(?:labels|annotations)\\[[^\\]]*]|text\\([^)]*\\)|value)\\s*[<>]=?\\s*-?[0-9]");
  private static final Pattern KIND =
      Pattern.compile("(?<![\\w$])(?:kind\\s*[=!]=|ownedBy\\()\\s*\"([^\"]*)\"");
  private static final Pattern DROPPED =
      Pattern.compile(
          "(?:\\bthen|[;{}])\\s*((?:Keep|Hold|Cap|Eviction|TaintWish|TaintHold|Barrier|Warning)\\.\\w+)\\s*\\(");
  private static final Pattern FLAT_PACKAGE =
      Pattern.compile("io\\.taintwise\\.fact\\.([A-Z]\\w*)");
  private static final Pattern REMOVED_FACT =
      Pattern.compile("(?<![\\w$.])(Room|Destination|Mover)\\s*\\(");
  private static final Pattern SINGLE_QUOTED = Pattern.compile("' {3,}'");

  private static final Pattern READ =
      Pattern.compile(
          "(?<![\\w$])(?:("
              + String.join("|", FieldsReadByRules.BY_PATH)
              + ")\\s*\\(|annotation\\w*(?:\\(\\))?\\s*(?:\\[|\\(|\\.\\w+\\())\\s*\"([^\"]*)\"");

  private final Outline outline;
  private final List<Problem> problems = new ArrayList<>();

  private Pitfalls(Outline outline) {
    this.outline = outline;
  }

  /** {@code declared} has the names of the author's own types. */
  public static List<Problem> in(Outline outline, Set<String> declared) {
    Pitfalls pitfalls = new Pitfalls(outline);
    // A declared type may have fields of these names, and of any type.
    if (outline.parts(PartKind.TYPE).isEmpty()) {
      pitfalls.comparisons();
    }
    pitfalls.confidentialReads();
    pitfalls.removedNames(declared);
    outline.rules().forEach(pitfalls::consequence);
    return pitfalls.problems;
  }

  private void comparisons() {
    String code = outline.code();
    AS_TEXT
        .matcher(code)
        .results()
        .forEach(
            found ->
                report(
                    found.start(),
                    "`"
                        + found.group(1)
                        + "` is not a string; "
                        + switch (found.group(1)) {
                          case "effect" ->
                              "write NO_SCHEDULE, PREFER_NO_SCHEDULE or NO_EXECUTE, without quotes";
                          case "taint" -> "compare its `key`, `value` or `effect`";
                          default -> "compare its `kind` or `name`";
                        }));
    AS_BOOLEAN
        .matcher(code)
        .results()
        .forEach(
            found ->
                report(
                    found.start(), "`status` is text; write \"True\", \"False\" or \"Unknown\""));
    AS_NUMBER
        .matcher(code)
        .results()
        .filter(found -> !found.group().startsWith("value") || !code.contains("PriorityClass"))
        .forEach(
            found ->
                report(
                    found.start(),
                    "this is text, in which \"10\" comes before \"3\"; read it with labelNumber(…), annotationNumber(…) or number(…), or a taint's value with Integers.lenient(…)"));
    List<String> kinds =
        Stream.concat(Kinds.all().stream().map(Kind::name), Stream.of("ReplicaSet")).toList();
    KIND.matcher(code)
        .results()
        .forEach(
            found -> {
              String written = outline.file().text().substring(found.start(1), found.end(1));
              kinds.stream()
                  .filter(kind -> kind.equalsIgnoreCase(written) && !kind.equals(written))
                  .forEach(
                      kind ->
                          report(
                              found.start(1),
                              "`" + written + "` is not a kind; did you mean `" + kind + "`?"));
            });
  }

  /** The compiler would only call these unknown. */
  private void removedNames(Set<String> declared) {
    FLAT_PACKAGE
        .matcher(outline.code())
        .results()
        .forEach(
            found ->
                report(
                    found.start(),
                    "facts need no import and no package; write just `" + found.group(1) + "`"));
    REMOVED_FACT
        .matcher(outline.code())
        .results()
        .filter(found -> !declared.contains(found.group(1)))
        .forEach(
            found ->
                report(
                    found.start(),
                    "`"
                        + found.group(1)
                        + "` is no longer a fact; state a DestinationWanted, and match NoDestination. If this file is a copy of a built-in one, copy it anew"));
  }

  private void confidentialReads() {
    for (MatchResult read : READ.matcher(outline.code()).results().toList()) {
      String name = outline.file().text().substring(read.start(2), read.end(2));
      if (read.group(1) == null
          ? Confidential.isAnnotation(name)
          : FieldsReadByRules.faultInPath(name).isEmpty()
              && Confidential.isConfidentialPath(FieldPath.parse(name))) {
        report(
            read.start(2),
            "`"
                + name
                + "` may hold a password, so it is never kept; put what the rule needs in a label or an annotation");
      }
    }
  }

  private void consequence(RuleInfo rule) {
    DROPPED
        .matcher(outline.code())
        .region(rule.then(), rule.end())
        .results()
        .forEach(
            found ->
                report(
                    found.start(1),
                    "`" + found.group(1) + "` only makes a fact; state it with insertLogical(…)"));
    SINGLE_QUOTED
        .matcher(outline.code())
        .region(rule.then(), rule.end())
        .results()
        .filter(found -> outline.file().text().charAt(found.start() + 1) != '\\')
        .forEach(found -> report(found.start(), "after `then`, text goes in double quotes"));
  }

  private void report(int offset, String message) {
    problems.add(outline.problemAt(offset, message));
  }
}
