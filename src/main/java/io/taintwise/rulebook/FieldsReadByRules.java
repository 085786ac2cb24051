package io.taintwise.rulebook;

import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.object.Node;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.FieldPath;
import io.taintwise.fact.value.TextForm;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.rulebook.syntax.RuleSyntax;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What an author's rules read of an object beside its plain fields.
 *
 * @param paths those that they name, and those behind the typed fields that they use
 * @param labels the labels and annotations that they read as something other than text
 */
public record FieldsReadByRules(NamedPaths paths, Set<Typed> labels) {

  /** The methods that take a path. */
  public static final Set<String> BY_PATH =
      Set.of("text", "texts", "flag", "number", "time", "duration", "quantity");

  private static final Pattern TYPED =
      Pattern.compile("(label|annotation)(Number|Time|Duration|Quantity)");

  /** Each costs memory and time for every object, so it is read only if a rule has its name. */
  private static final Map<String, Set<NamedPaths.Entry>> FIELDS =
      Map.of(
          "createdAt", entries(Kinds.everyName(), ApiObject.CREATED_AT),
          "kubeletVersion", entries(Set.of("Node"), Node.KUBELET_VERSION),
          "restarts", entries(Set.of("Pod"), Pod.RESTARTS),
          "conditions", entries(Set.of("Pod"), Pod.CONDITIONS),
          "condition", entries(Set.of("Pod"), Pod.CONDITIONS));

  /** Those behind every typed field. */
  public static final NamedPaths OF_ALL_FIELDS =
      new NamedPaths(FIELDS.values().stream().flatMap(Set::stream).collect(toSet()));

  /** The patterns that a Resource matches. */
  private static final Pattern ANY_KIND =
      Pattern.compile("(?<![\\w.])(?:Resource|Labelled|ApiObject)\\s*\\(");

  private static final Pattern KIND_TEST =
      Pattern.compile(
          "(?<![\\w.])kind\\s*(?:==\\s*\"\\w+\"(?!\\s*\\|)|in\\s*\\(\\s*\"\\w+\"[^)]*\\))");

  private static final Pattern NAME = Pattern.compile("(?<![\\w$])([a-z]\\w*)(\\s*\\()?");

  /** One label, or annotation, of one kind of object. */
  public record Typed(String kind, boolean annotation, String key, TextForm form) {}

  /**
   * Finds what the rules in these files read. A call whose object is not plain from the text counts
   * for every kind.
   */
  public static FieldsReadByRules in(List<SourceFile> files) {
    Set<NamedPaths.Entry> paths = new HashSet<>();
    Set<Typed> labels = new HashSet<>();
    for (SourceFile file : files) {
      String code = RuleText.code(file.text());
      List<MatchResult> uses =
          NAME.matcher(code)
              .results()
              .filter(
                  each ->
                      FIELDS.containsKey(each.group(1))
                          || (each.group(2) != null
                              && (BY_PATH.contains(each.group(1))
                                  || TYPED.matcher(each.group(1)).matches())))
              .toList();
      Map<Integer, Set<String>> kindsAt =
          uses.isEmpty() ? Map.of() : kindsByOffset(file, Terms.declaredIn(files));
      for (MatchResult use : uses) {
        int close = RuleSyntax.closing(code, use.end(), code.length());
        Set<String> kinds =
            kindsAt.getOrDefault(use.group(2) == null ? use.end() : close + 1, Kinds.everyName());
        String argument = Terms.literalIn(file.text().substring(use.end(), close));
        Matcher typed = TYPED.matcher(use.group(1));
        if (FIELDS.containsKey(use.group(1))) {
          FIELDS.get(use.group(1)).stream()
              .filter(each -> kinds.contains(each.kind()))
              .forEach(paths::add);
        } else if (argument != null && typed.matches()) {
          TextForm form = TextForm.valueOf(typed.group(2).toUpperCase(Locale.ROOT));
          kinds.forEach(
              kind ->
                  labels.add(new Typed(kind, typed.group(1).equals("annotation"), argument, form)));
        } else if (argument != null && faultInPath(argument).isEmpty()) {
          paths.addAll(entries(kinds, argument));
        }
      }
    }
    return new FieldsReadByRules(new NamedPaths(paths, resourceKinds(files)), labels);
  }

  private static Set<String> resourceKinds(List<SourceFile> files) {
    Set<String> kinds = new HashSet<>();
    for (SourceFile file : files) {
      String code = RuleText.code(file.text());
      for (MatchResult pattern : ANY_KIND.matcher(code).results().toList()) {
        Matcher named =
            KIND_TEST.matcher(
                file.text()
                    .substring(
                        pattern.end(), RuleSyntax.closing(code, pattern.end(), code.length())));
        kinds.addAll(
            named.find()
                ? List.of(StringUtils.substringsBetween(named.group(), "\"", "\""))
                : List.of(Kinds.OTHER));
      }
    }
    return kinds;
  }

  /** Empty for a well-formed path. */
  public static String faultInPath(String path) {
    try {
      FieldPath unused = FieldPath.parse(path);
      return "";
    } catch (IllegalArgumentException wrong) {
      return String.valueOf(wrong.getMessage());
    }
  }

  /** The kinds that each member is read from, by where it ends. A static method reads from none. */
  private static Map<Integer, Set<String>> kindsByOffset(SourceFile file, Set<String> declared) {
    Map<Integer, Set<String>> kinds = new HashMap<>();
    RuleSyntax.in(file).stream()
        .flatMap(rule -> new Terms(rule, declared).all().stream())
        .flatMap(Term::withReceivers)
        .forEach(
            term -> {
              Term object = term.receiver();
              if (object != null
                  && term.member() != null
                  && (object.form() == Term.Form.TYPE || !object.kinds().isEmpty())) {
                kinds.put(term.end(), object.kinds());
              }
            });
    return kinds;
  }

  private static Set<NamedPaths.Entry> entries(Set<String> kinds, String path) {
    return kinds.stream().map(kind -> new NamedPaths.Entry(kind, path)).collect(toSet());
  }

  /**
   * A warning for each value of the object that the rules read as null because it is not in the
   * form that they expect.
   */
  public List<Warning> malformedValueWarnings(Object fact) {
    if (!(fact instanceof Labelled object) || (labels.isEmpty() && !(fact instanceof Node))) {
      return List.of();
    }
    List<Warning> warnings = new ArrayList<>(0);
    for (Typed each : labels) {
      if (each.kind().equals(Kinds.pathsKindOf(object, object.ref()))) {
        warn(
            object,
            (each.annotation() ? "metadata.annotations." : "metadata.labels.") + each.key(),
            (each.annotation() ? object.annotations() : object.labels()).get(each.key()),
            each.form(),
            warnings);
      }
    }
    if (fact instanceof Node
        && paths.of("Node").containsKey(Node.KUBELET_VERSION)
        && paths.wereReadFor(object.ref(), fact)) {
      warn(
          object,
          Node.KUBELET_VERSION,
          StringUtils.stripToNull(object.text(Node.KUBELET_VERSION)),
          TextForm.VERSION,
          warnings);
    }
    return warnings;
  }

  private static void warn(
      Labelled object, String field, @Nullable String text, TextForm form, List<Warning> warnings) {
    if (text != null && form.read(text) == null) {
      warnings.add(
          WarningCode.INVALID_VALUE.about(
              object.ref(),
              field,
              StringUtils.abbreviateMiddle(form.faultIn(text), "…", 300)
                  + ", so the rules take it for missing"));
    }
  }
}
