package io.taintwise.rulebook.syntax;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.value.Effect;
import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.syntax.Term.Form;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the terms of one rule, and works out their types from the fact classes. */
public final class Terms {
  private static final Pattern HEAD =
      Pattern.compile("\"[^\"\\n]*\"|(?<![\\w$.])(?:[A-Za-z$_][\\w$]*|-?[0-9][\\w.]*)");
  private static final Pattern STEP = Pattern.compile("\\s*!?\\.\\s*([A-Za-z_]\\w*)|\\[");
  private static final Pattern CALL = Pattern.compile("\\s*\\(");
  private static final Pattern STRING = Pattern.compile("\\s*\"((?:[^\"\\\\]|\\\\.)*+)\"\\s*");
  private static final Pattern BINDING = Pattern.compile("(?<=[(,])\\s*(\\$?\\w+)\\s*:(?!:)\\s*");
  private static final Pattern AFTER_BINDING = Pattern.compile("\\s*(?:[,)<>]|[=!]=|$)");
  private static final Pattern DECLARED =
      Pattern.compile("\\bdeclare\\s+(?:enum\\s+)?(\\w+)\\s+(?!@\\w+\\s*\\([^)]*\\)\\s*end)");

  private final RuleSyntax rule;
  private final String code;
  private final Set<String> declared;
  private final Map<String, Term> variables = new LinkedHashMap<>();

  /** {@code declared} has the names of the author's own types, of which nothing is known. */
  public Terms(RuleSyntax rule, Set<String> declared) {
    this.rule = rule;
    this.declared = declared;
    code = rule.code();
    for (FactPattern pattern : rule.patterns()) {
      bind(pattern.variable(), factOf(pattern));
      Matcher binding =
          BINDING.matcher(code).region(pattern.open(), pattern.close()).useTransparentBounds(true);
      while (binding.find()) {
        Term bound = at(binding.end());
        boolean whole = bound != null && follows(AFTER_BINDING, bound.end()) != null;
        bind(
            binding.group(1),
            bound != null && whole
                ? bound
                : plain(binding.end(), binding.end(), Form.VARIABLE, "", null));
      }
    }
  }

  public static Set<String> declaredIn(List<SourceFile> files) {
    return files.stream()
        .flatMap(file -> DECLARED.matcher(RuleText.code(file.text())).results())
        .map(found -> found.group(1))
        .collect(toSet());
  }

  /** A name that the branches of an {@code or} bind differently has no one type. */
  private void bind(String name, Term term) {
    if (!name.isEmpty()) {
      variables.merge(
          name, term, (one, other) -> plain(one.start(), one.end(), Form.VARIABLE, "", null));
    }
  }

  public RuleSyntax rule() {
    return rule;
  }

  /** What each variable is bound to. */
  public Map<String, Term> variables() {
    return Collections.unmodifiableMap(variables);
  }

  public Term factOf(FactPattern pattern) {
    return plain(
        pattern.open(), pattern.open(), Form.FACT, pattern.type(), typeNamed(pattern.type()));
  }

  /** Every longest chain, with those inside arguments. */
  public List<Term> all() {
    return HEAD.matcher(code)
        .region(rule.when(), rule.end())
        .useTransparentBounds(true)
        .results()
        .map(head -> at(head.start()))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The longest chain that starts here, or null. */
  public @Nullable Term at(int offset) {
    MatchResult head = follows(HEAD, offset);
    if (head == null) {
      return null;
    }
    Term term = head(head);
    for (MatchResult step = follows(STEP, term.end());
        step != null;
        step = follows(STEP, term.end())) {
      term =
          step.group(1) == null
              ? index(term, step.end())
              : member(term, term.start(), step.group(1), step.end());
    }
    return term;
  }

  /** What the pattern matches right at this offset, or null. */
  public @Nullable MatchResult follows(Pattern pattern, int offset) {
    Matcher found =
        pattern
            .matcher(code)
            .region(Math.min(offset, rule.end()), rule.end())
            .useTransparentBounds(true);
    return found.lookingAt() ? found.toMatchResult() : null;
  }

  /** As the author wrote it. */
  public String textOf(Term term) {
    return StringUtils.normalizeSpace(rule.file().text().substring(term.start(), term.end()));
  }

  private Term head(MatchResult head) {
    String name = head.group();
    int start = head.start();
    if (name.startsWith("\"")) {
      return plain(
          start,
          head.end(),
          Form.LITERAL,
          requireNonNullElse(stringIn(start, head.end()), ""),
          String.class);
    }
    if (!Character.isJavaIdentifierStart(name.charAt(0))
        || name.matches("true|false|(PREFER_)?NO_(SCHEDULE|EXECUTE)")) {
      return plain(
          start,
          head.end(),
          Form.LITERAL,
          name,
          name.contains("NO_")
              ? Effect.class
              : name.matches("true|false") ? Boolean.class : Long.class);
    }
    FactPattern pattern = rule.patternAt(start);
    Term fact = pattern == null ? null : factOf(pattern);
    Term bound = variables.get(name);
    Term field = fact == null ? null : member(fact, start, name, head.end());
    if (field != null && field.member() != null) {
      return field;
    }
    if (fact != null && name.equals("this")) {
      return new Term(start, head.end(), Form.VARIABLE, name, fact.type(), null, null, null, fact);
    }
    if (bound != null) {
      return new Term(
          start, head.end(), Form.VARIABLE, name, bound.type(), null, null, null, bound);
    }
    return Character.isUpperCase(name.charAt(0))
        ? plain(start, head.end(), Form.TYPE, name, typeNamed(name))
        : field != null ? field : plain(start, head.end(), Form.VARIABLE, name, null);
  }

  private Term member(Term receiver, int start, String name, int after) {
    MatchResult call = follows(CALL, after);
    int close = call == null ? after : RuleSyntax.closing(code, call.end(), rule.end());
    boolean plain = call == null || code.substring(call.end(), close).isBlank();
    Class<?> owner = receiver.valueType();
    Method method =
        owner == null
            ? null
            : Stream.of(owner.getMethods())
                .filter(
                    each ->
                        !each.isBridge()
                            && each.getName().equals(name)
                            && plain == (each.getParameterCount() == 0))
                .min(comparing(Method::toString))
                .orElse(null);
    boolean item =
        name.equals("get")
            && owner != null
            && (Map.class.isAssignableFrom(owner) || List.class.isAssignableFrom(owner));
    Type type =
        item
            ? itemOf(receiver)
            : method == null || method.getReturnType() == Object.class
                ? null
                : method.getGenericReturnType();
    return new Term(
        start,
        call == null ? after : Math.min(rule.end(), close + 1),
        Form.MEMBER,
        name,
        type,
        receiver,
        method,
        call == null ? null : stringIn(call.end(), close),
        null);
  }

  private Term index(Term receiver, int open) {
    int close = RuleSyntax.closing(code, open, rule.end());
    return new Term(
        receiver.start(),
        Math.min(rule.end(), close + 1),
        Form.INDEX,
        "",
        itemOf(receiver),
        receiver,
        null,
        stringIn(open, close),
        null);
  }

  private static @Nullable Type itemOf(Term container) {
    Type[] arguments =
        container.type() instanceof ParameterizedType generic
            ? generic.getActualTypeArguments()
            : new Type[0];
    return arguments.length > 0
            && arguments[arguments.length - 1] instanceof Class<?> item
            && item != Object.class
        ? item
        : null;
  }

  private @Nullable String stringIn(int from, int to) {
    return literalIn(rule.file().text().substring(from, to));
  }

  /** The value of the one string that the text is; null for anything else. */
  public static @Nullable String literalIn(String text) {
    Matcher string = STRING.matcher(text);
    return string.matches() ? string.group(1).replaceAll("\\\\(.)", "$1") : null;
  }

  private @Nullable Class<?> typeNamed(String name) {
    return declared.contains(name) ? null : FactTypes.named(name);
  }

  private static Term plain(int start, int end, Form form, String name, @Nullable Type type) {
    return new Term(start, end, form, name, type, null, null, null, null);
  }
}
