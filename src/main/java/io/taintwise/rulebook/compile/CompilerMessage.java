package io.taintwise.rulebook.compile;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.value.Effect;
import io.taintwise.problem.Spelling;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.syntax.FactTypes;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiler's complaint in the author's words.
 *
 * @param code the piece of the rule that it is about, or empty
 * @param message empty when the compiler says only that it cannot understand the code
 */
record CompilerMessage(String code, String message) {
  private record FactWording(
      Pattern pattern, BiFunction<Matcher, String, CompilerMessage> diagnose) {
    FactWording(String regex, BiFunction<Matcher, String, CompilerMessage> diagnose) {
      this(Pattern.compile(regex), diagnose);
    }
  }

  private static final Pattern VARIABLE = Pattern.compile("\\$\\w+(?=\\s*:)");
  private static final List<FactWording> WORDINGS =
      List.of(
          new FactWording(
              "Unable to find class:? '?([\\w.]+)|(\\w+) cannot be resolved to a type",
              (found, code) ->
                  unknownName(requireNonNullElse(found.group(1), found.group(2)), code)),
          new FactWording(
              "([\\w$]+) cannot be resolved", (found, code) -> unknownName(found.group(1), code)),
          new FactWording(
              "Unknown field (\\w+) on (?:class |interface )?([\\w.]+)",
              (found, code) -> unknownMember(found.group(2), "field", found.group(1))),
          new FactWording(
              "Method (\\w+) on (?:class |interface )?([\\w.]+)",
              (found, code) -> unknownMember(found.group(2), "method", found.group(1))),
          new FactWording(
              "The method (\\w+)\\(.*\\) is undefined for the type (\\w+)",
              (found, code) ->
                  found.group(2).startsWith("Lambda") || found.group(2).startsWith("Rule")
                      ? about(
                          found.group(1),
                          "there is no function `"
                              + found.group(1)
                              + "`"
                              + Spelling.suggestion(found.group(1), List.of("insertLogical")))
                      : unknownMember(found.group(2), "method", found.group(1))),
          new FactWording(
              "alphaIndexedBy.*arguments \\(Class<(\\w+)>.*, (\\w+)\\)$",
              (found, code) ->
                  new CompilerMessage(
                      "",
                      "a field of type "
                          + found.group(1)
                          + " is compared with a "
                          + found.group(2))),
          new FactWording(
              "The method (\\w+)\\(.*\\) in the type (\\w+) is not applicable for the arguments (.*)",
              (found, code) -> wrongArguments(found.group(2), found.group(1), found.group(3))),
          new FactWording(
              "The field \\w+\\.(\\w+) is not visible",
              (found, code) ->
                  about(
                      found.group(1),
                      "after `then`, a field is a call; write `" + found.group(1) + "()`")),
          new FactWording(
              "unexpected token: \"(\\w+)\" <\\w+_LITERAL>",
              (found, code) ->
                  about(
                      found.group(1),
                      "`"
                          + found.group(1)
                          + "` is no duration here; write it like `Duration.ofMinutes(30)`")),
          new FactWording(
              "Unknown accumulate function: '(\\w+)'",
              (found, code) ->
                  about(
                      found.group(1),
                      "`accumulate` has no `"
                          + found.group(1)
                          + "`; it has count, sum, min, max, average, collectList and collectSet")),
          new FactWording(
              "Type mismatch: cannot convert from (\\w+) to (\\w+)",
              (found, code) ->
                  about(
                      "",
                      "this is of type "
                          + found.group(1)
                          + ", where "
                          + found.group(2)
                          + " is needed"
                          + (found.group(2).equals("boolean")
                              ? "; compare it with something"
                              : ""))),
          new FactWording(
              "requires compatible types. Found (?:class |interface )?(?:\\w+\\.)*(\\w+) and (?:class |interface )?(?:\\w+\\.)*(\\w+)",
              (found, code) ->
                  about(
                      "",
                      "a value of type "
                          + found.group(1)
                          + " is compared with one of type "
                          + found.group(2))),
          new FactWording(
              "The constructor (\\w+)(\\(.*\\)) is undefined",
              (found, code) -> wrongArguments(found.group(1), found.group(1), found.group(2))),
          new FactWording(
              "(?:Unable to parse (?:left|right) part of expression:|Unable to Analyse Expression) (.*?):?$",
              (found, code) -> new CompilerMessage(found.group(1).replace("Effect.", ""), "")));

  /** {@code code} is the file's, with comments and strings blanked. */
  static CompilerMessage of(String complaint, String code) {
    String first = complaint.lines().findFirst().orElse("").strip();
    for (FactWording wording : WORDINGS) {
      Matcher found = wording.pattern().matcher(first);
      if (found.find()) {
        return wording.diagnose().apply(found, code);
      }
    }
    boolean generated =
        Pattern.compile("Lambda|PatternDSL|Rules[0-9A-F]{8}|Predicate\\d|\\.java")
            .matcher(first)
            .find();
    return new CompilerMessage(
        "",
        generated
            ? "the types in this rule do not fit together"
            : first.replaceAll("io\\.taintwise\\.fact\\.([a-z]+\\.)*", ""));
  }

  static CompilerMessage unknownName(String name, String code) {
    if (name.startsWith("$")) {
      return about(
          name,
          "`"
              + name
              + "` is not bound"
              + Spelling.suggestion(
                  name,
                  VARIABLE
                      .matcher(code)
                      .results()
                      .map(found -> found.group())
                      .filter(each -> !each.equals(name))
                      .toList()));
    }
    List<String> known =
        Stream.concat(
                BuiltIn.factClasses().keySet().stream(),
                Stream.of(Effect.values()).map(Effect::name))
            .toList();
    return about(
        name,
        "there is no fact, type or variable `" + name + "`" + Spelling.suggestion(name, known));
  }

  static CompilerMessage unknownMember(String type, String what, String name) {
    List<String> known = what.equals("field") ? FactTypes.fields(type) : FactTypes.members(type);
    String simple = type.substring(type.lastIndexOf('.') + 1);
    if (known.contains(name)) {
      return about(name, "`" + simple + "." + name + "` takes " + FactTypes.signatures(type, name));
    }
    String suggestion = requireNonNullElse(wayTo(simple, name), Spelling.suggestion(name, known));
    return about(
        name,
        "`"
            + simple
            + "` has no "
            + what
            + " `"
            + name
            + "`"
            + (suggestion.isEmpty() && !known.isEmpty()
                ? "; it has " + String.join(", ", known)
                : suggestion));
  }

  /** For a member that is no slip of the pen, and is reached another way. */
  private static @Nullable String wayTo(String type, String name) {
    if (List.of("spec", "status", "metadata").contains(name)
        && FactTypes.members(type).contains("texts")) {
      return "; read it by path, as in `text(\"" + name + ".…\")`";
    }
    if (type.equals("Workload") && FactTypes.members("Pod").contains(name)) {
      return "; bind `$workload : workload`, then match `Pod(" + name + " …) from $workload`";
    }
    return type.equals("List") && FactTypes.members("String").contains(name)
        ? "; bind the list, then match `exists String(" + name + "(…)) from $list`"
        : null;
  }

  private static CompilerMessage wrongArguments(String type, String name, String given) {
    String forms = FactTypes.signatures(type, name);
    return forms.isEmpty()
        ? about(name, "the types in this rule do not fit together")
        : about(
            name,
            "`"
                + (type.equals(name) ? "new " : type + ".")
                + name
                + "` takes "
                + forms
                + ", not "
                + given);
  }

  private static CompilerMessage about(String word, String message) {
    return new CompilerMessage(word, message);
  }
}
