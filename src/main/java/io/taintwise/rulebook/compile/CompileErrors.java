package io.taintwise.rulebook.compile;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Spelling;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.lint.TypeLint;
import io.taintwise.rulebook.syntax.FactPattern;
import io.taintwise.rulebook.syntax.FactTypes;
import io.taintwise.rulebook.syntax.RuleSyntax;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kie.api.builder.Message;

/**
 * Points each of Drools' errors at the author's own line. Most come with no line, or with one of
 * generated Java.
 */
final class CompileErrors {
  private static final String GENERATED = "Java source of ";
  private static final Pattern SYNTAX =
      Pattern.compile("\\[ERR \\d+] Line (\\d+):(\\d+) (?:.*?input '(.*?)'(?: |$))?");
  private static final Pattern CONSEQUENCE =
      Pattern.compile(
          "Unable to parse consequence.*?line (\\d+),col \\d+\\)(?:.*?Found\\s+\"(.*?)\"[ ,])?");
  private static final Pattern NAME = Pattern.compile("(?<![\\w$.])[A-Za-z$][\\w$]*");
  private static final Set<String> KEYWORDS =
      Set.of(
          "this",
          "null",
          "true",
          "false",
          "in",
          "not",
          "contains",
          "memberOf",
          "matches",
          "instanceof",
          "new");

  private static final Map<String, String> HINTS =
      Map.of(
          "=", "; compare with `==`",
          "end", "; is `then` missing?",
          "and", "; between constraints, write a comma",
          "or", "; between constraints, write `||`",
          "startsWith", "; write `.startsWith(\"…\")`",
          "endsWith", "; write `.endsWith(\"…\")`",
          "like", "; write `matches` with a regular expression",
          "in", "; write `in (\"a\", \"b\")`");
  private static final String VAGUE = "a constraint cannot be understood";

  private final CompilationUnit unit;

  CompileErrors(CompilationUnit unit) {
    this.unit = unit;
  }

  List<Problem> explain(List<Message> errors) {
    Map<String, String> generated = new HashMap<>();
    errors.stream()
        .filter(error -> error.getText().startsWith(GENERATED))
        .forEach(error -> generated.put(error.getPath(), error.getText()));
    Map<String, Problem> byLine = new LinkedHashMap<>();
    for (Message error : errors) {
      if (!error.getText().startsWith(GENERATED)
          && !error.getText().startsWith("Parser returned")) {
        // The first line of that message is a heading.
        String java =
            generated
                .getOrDefault(error.getPath(), "")
                .lines()
                .skip(Math.max(0, error.getLine()))
                .findFirst()
                .orElse("");
        Problem problem = explain(error, java);
        // After a syntax error the parser's later complaints are noise.
        byLine.putIfAbsent(
            problem.source() + (SYNTAX.matcher(error.getText()).find() ? "" : problem.line()),
            problem);
      }
    }
    return byLine.isEmpty() ? List.of(unplaced("does not compile")) : sharpened(byLine.values());
  }

  List<Problem> explain(Throwable crash) {
    return sharpened(List.of(located(unit.outlines(), String.valueOf(crash.getMessage()), "")));
  }

  /** What our own check finds has a better place and better words. */
  private List<Problem> sharpened(Collection<Problem> problems) {
    List<Problem> clashes =
        unit.outlines().stream().flatMap(each -> TypeLint.in(each).stream()).toList();
    return Stream.concat(
            clashes.stream(),
            problems.stream()
                .filter(
                    each ->
                        clashes.isEmpty()
                            || !(each.message().contains(" is compared with ")
                                || each.message().startsWith("The operator")))
                .filter(
                    each ->
                        !each.message().equals(VAGUE)
                            || problems.stream().allMatch(other -> other.message().equals(VAGUE))))
        .sorted(comparing(Problem::source).thenComparing(Problem::line))
        .toList();
  }

  private Problem explain(Message error, String java) {
    Matcher index = Pattern.compile("(\\d+)\\.drl$").matcher(String.valueOf(error.getPath()));
    List<Outline> outlines =
        index.find()
            ? List.of(unit.outlines().get(Integer.parseInt(index.group(1))))
            : unit.outlines();
    Matcher syntax = SYNTAX.matcher(error.getText());
    if (syntax.find()) {
      return syntaxError(outlines.get(0), syntax);
    }
    Matcher consequence = CONSEQUENCE.matcher(error.getText());
    RuleInfo rule =
        outlines.get(0).rules().stream()
            .filter(each -> each.line() == error.getLine())
            .findFirst()
            .orElse(null);
    if (consequence.find() && rule != null) {
      Outline outline = outlines.get(0);
      int line =
          Math.min(
              outline.file().lineAt(rule.then())
                  + Integer.parseInt(consequence.group(1))
                  - (outline
                          .file()
                          .line(outline.file().lineAt(rule.then()))
                          .strip()
                          .endsWith("then")
                      ? 0
                      : 1),
              outline
                  .file()
                  .lineAt(outline.code().substring(0, rule.end()).stripTrailing().length()));
      return atLine(
          outline,
          line,
          "unexpected "
              + (consequence.group(2) == null ? "text" : "`" + consequence.group(2) + "`")
              + " in `then`; is a `;` or a bracket missing before it?");
    }
    return located(outlines, error.getText(), java);
  }

  private Problem syntaxError(Outline outline, Matcher found) {
    String code = outline.code();
    int quote =
        code.lines()
            .toList()
            .indexOf(
                code.lines()
                    .filter(line -> line.chars().filter(letter -> letter == '"').count() % 2 == 1)
                    .findFirst()
                    .orElse(null));
    if (quote >= 0) {
      return atLine(outline, quote + 1, "a string is not closed");
    }
    String token = requireNonNullElse(found.group(3), "");
    int line = Integer.parseInt(found.group(1));
    if (token.equals("<eof>") || line > code.lines().count()) {
      return atLine(
          outline,
          (int) code.stripTrailing().lines().count(),
          "the file ends inside a rule; is `end` missing?");
    }
    List<String> keywords = List.of("rule", "when", "then", "exists", "accumulate");
    String hint =
        HINTS.getOrDefault(
            token, keywords.contains(token) ? "" : Spelling.suggestion(token, keywords));
    int column =
        Math.max(
            0, Integer.parseInt(found.group(2)) - (line == 1 ? unit.prelude(outline).length() : 0));
    int start = startOf(code, line);
    int at = token.isEmpty() ? -1 : outline.file().line(line).lastIndexOf(token, column);
    return outline.problemAt(
        start + Math.max(0, at),
        "unexpected "
            + (token.isEmpty() ? "text" : "`" + token + "`")
            + (hint.isEmpty() ? "; is a bracket or a comma missing before it?" : hint));
  }

  /**
   * Of the places where the diagnosed code stands, takes the one whose line is most like the
   * generated one.
   */
  private Problem located(List<Outline> outlines, String complaint, String java) {
    Set<String> generated = words(java);
    Problem best = unplaced(CompilerMessage.of(complaint, "").message());
    long bestScore = -1;
    for (Outline outline : outlines) {
      CompilerMessage diagnosis = CompilerMessage.of(complaint, outline.code());
      String text = RuleText.withoutComments(outline.file().text());
      Matcher place =
          (diagnosis.code().isEmpty()
                  ? Pattern.compile("(?m)(?<=^\\s{0,80})\\S")
                  : RuleText.loosely(diagnosis.code()))
              .matcher(text);
      while (place.find()) {
        boolean inString = outline.code().charAt(place.start()) == ' ';
        long score =
            words(outline.file().line(outline.file().lineAt(place.start()))).stream()
                .filter(generated::contains)
                .count();
        // With nothing to go by, the first line of the file would be blamed.
        if (!inString && score > bestScore && (score > 0 || !diagnosis.code().isEmpty())) {
          bestScore = score;
          best =
              diagnosis.message().isEmpty()
                  ? unknownIn(outline, place.start(), place.end())
                  : outline.problemAt(place.start(), diagnosis.message());
        }
      }
    }
    return best;
  }

  /** Finds the name in a constraint that is neither a field of its pattern nor a bound variable. */
  private static Problem unknownIn(Outline outline, int start, int end) {
    String code = outline.code();
    RuleInfo rule = outline.ruleAt(start);
    String before = code.substring(rule == null ? 0 : rule.when(), end);
    String type =
        RuleSyntax.in(outline.file()).stream()
            .flatMap(each -> Stream.ofNullable(each.patternAt(start)))
            .map(FactPattern::type)
            .findFirst()
            .orElse("");
    Matcher names = NAME.matcher(code).region(start, end).useTransparentBounds(true);
    while (names.find()) {
      String name = names.group();
      if (Pattern.compile(Pattern.quote(name) + "\\s*:").matcher(before).find()
          || KEYWORDS.contains(name)
          || FactTypes.members(type).contains(name)
          || FactTypes.named(name) != null
          || name.matches("(PREFER_)?NO_(SCHEDULE|EXECUTE)")) {
        continue;
      }
      boolean field = Character.isLowerCase(name.charAt(0)) && !type.isEmpty();
      return outline.problemAt(
          names.start(),
          (field
                  ? CompilerMessage.unknownMember(type, "field", name)
                  : CompilerMessage.unknownName(name, before))
              .message());
    }
    return outline.problemAt(
        start, "this constraint cannot be understood; check its field names and types");
  }

  private static Set<String> words(String line) {
    return Pattern.compile("[\\w$]+")
        .matcher(line)
        .results()
        .map(found -> found.group())
        .collect(toSet());
  }

  private static int startOf(String code, int line) {
    return Math.min(
        code.length(),
        code.lines().limit(Math.max(0, line - 1)).mapToInt(each -> each.length() + 1).sum());
  }

  private static Problem atLine(Outline outline, int line, String message) {
    Problem problem = outline.problemAt(startOf(outline.code(), line), message);
    return problem.showing(problem.excerpt(), 0);
  }

  private Problem unplaced(String message) {
    Outline first = unit.outlines().get(0);
    String said = message.isEmpty() ? VAGUE : message;
    return first.rules().size() == 1
        ? first.rules().get(0).problem(said)
        : Problem.at(first.file().shown(), 1, said);
  }
}
