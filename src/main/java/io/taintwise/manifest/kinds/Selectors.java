package io.taintwise.manifest.kinds;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.ClusterSelector;
import io.taintwise.fact.value.Names;
import io.taintwise.fact.value.NodeAffinity;
import io.taintwise.fact.value.Requirement;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Kubernetes' label selectors, as objects and as text. */
public final class Selectors {

  private static final List<String> SET_OPERATORS =
      List.of("In", "NotIn", "Exists", "DoesNotExist");
  private static final String WORD = "[^\\s,()=!<>]";
  private static final Pattern REQUIREMENT =
      Pattern.compile(
          "\\s*+(?:!\\s*+(?<absent>%1$s++)|(?<key>%1$s++)(?:\\s++(?<set>in|notin)\\s*+\\((?<values>[^()]*+)\\)|\\s*+(?<sign>==|=|!=|>|<)\\s*+(?<value>%1$s*+))?)\\s*+(?<more>,|$)"
              .formatted(WORD));
  private static final Map<String, String> OPERATORS =
      Map.of(
          "in", "In", "notin", "NotIn", "=", "In", "==", "In", "!=", "NotIn", ">", "Gt", "<", "Lt");

  private Selectors() {}

  /**
   * An absent selector matches everything, and a malformed one, which goes to {@code fault},
   * nothing.
   */
  private static Selector labels(Field selector, BiConsumer<Field, String> fault) {
    List<Requirement> requirements = new ArrayList<>();
    boolean usable = true;
    for (Field label : selector.get("matchLabels").entries()) {
      Requirement requirement = new Requirement(label.key(), "In", List.of(label.text()));
      usable &= wellFormed(label, requirement, false, fault);
      requirements.add(requirement);
    }
    requirements.sort(comparing(Requirement::key));
    Selector expressions = expressions(selector.get("matchExpressions").items(), false, fault);
    requirements.addAll(expressions.requirements());
    return new Selector(List.copyOf(requirements), usable && expressions.usable());
  }

  /** A malformed one gets a warning. */
  static Selector labels(Field selector) {
    return labels(selector, Selectors::warnOfNoMatch);
  }

  /** As {@link #labels}, for a place where an absent one matches nothing. */
  static Selector labelsOrNothing(Field selector) {
    return selector.present() ? labels(selector) : Selector.NOTHING;
  }

  /** Karmada's choice of clusters, by name, label and field. */
  static ClusterSelector clusters(Field selector) {
    List<Field> zones = new ArrayList<>();
    List<Field> others = new ArrayList<>();
    for (Field expression : selector.at("fieldSelector", "matchExpressions").items()) {
      Field key = expression.get("key");
      (key.text().equals("zone") ? zones : others).add(expression);
      if (!List.of("zone", "provider", "region").contains(key.text())) {
        key.warn(
            WarningCode.NEVER_MATCHES,
            "`" + key.text() + "` is not provider, region or zone, so no cluster has it");
      }
    }
    return new ClusterSelector(
        selector.get("clusterNames").texts(),
        selector.get("exclude").texts(),
        labels(selector.get("labelSelector")),
        expressions(others, true, Selectors::warnOfNoMatch),
        unchecked(zones));
  }

  static NodeAffinity nodes(Field required) {
    return required.present()
        ? new NodeAffinity(required.get("nodeSelectorTerms").each(Selectors::nodeTerm))
        : NodeAffinity.ANYWHERE;
  }

  static NodeAffinity.Term nodeTerm(Field term) {
    return new NodeAffinity.Term(
        expressions(term.get("matchExpressions").items(), true, Selectors::warnOfNoMatch),
        unchecked(term.get("matchFields").items()));
  }

  /** As {@link #labels}, but any fault or unknown field is an error. */
  static final Shape<Selector> STRICT = strict();

  private static Shape<Selector> strict() {
    Struct expression = new Struct();
    expression.required("key", Shape.TEXT, "");
    expression.required("operator", Shape.oneOf(SET_OPERATORS), "");
    expression.optional("values", Shape.TEXT.list(), "");
    Struct selector = new Struct();
    Map<String, Object> textMap =
        Map.of("type", "object", "additionalProperties", Shape.TEXT.schema());
    selector.optional("matchLabels", new Shape<>(textMap, Field::textMap), "");
    Struct.Member<List<Field>> expressions =
        selector.optional("matchExpressions", expression.readBy(each -> each).list(), "");
    return selector.readBy(
        field -> {
          expressions.in(field);
          return labels(field, Field::error);
        });
  }

  private static void warnOfNoMatch(Field field, String fault) {
    field.warn(WarningCode.NEVER_MATCHES, fault + ", so the selector matches nothing");
  }

  private static Selector expressions(
      List<Field> expressions, boolean numeric, BiConsumer<Field, String> fault) {
    List<Requirement> requirements = new ArrayList<>();
    boolean usable = true;
    for (Field expression : expressions) {
      Requirement requirement = requirement(expression);
      usable &= wellFormed(expression, requirement, numeric, fault);
      requirements.add(requirement);
    }
    return new Selector(List.copyOf(requirements), usable);
  }

  /** Expressions that upstream does not check for form: only an unknown operator fails. */
  private static Selector unchecked(List<Field> expressions) {
    List<Requirement> requirements = expressions.stream().map(Selectors::requirement).toList();
    boolean usable = true;
    for (Field expression : expressions) {
      String operator = expression.get("operator").text();
      if (!SET_OPERATORS.contains(operator)) {
        warnOfNoMatch(expression, unknown(operator));
        usable = false;
      }
    }
    return new Selector(requirements, usable);
  }

  /** Reads {@code a=b,c in (d,e),!f}, or throws {@link IllegalArgumentException}. */
  public static Selector parse(String text) {
    List<Requirement> requirements = new ArrayList<>();
    Matcher next = REQUIREMENT.matcher(text);
    int at = 0;
    for (boolean more = !text.isBlank(); more; at = next.end()) {
      if (!next.region(at, text.length()).lookingAt()) {
        throw new IllegalArgumentException(
            "`" + text + "` is not a label selector, such as `a=b,c in (d,e),!f`");
      }
      Requirement requirement = requirement(next);
      String fault = fault(requirement, true);
      if (fault != null) {
        throw new IllegalArgumentException(fault);
      }
      requirements.add(requirement);
      more = next.group("more").equals(",");
    }
    return new Selector(List.copyOf(requirements), true);
  }

  private static Requirement requirement(Matcher parts) {
    if (parts.group("absent") != null) {
      return new Requirement(parts.group("absent"), "DoesNotExist", List.of());
    }
    String key = parts.group("key");
    if (parts.group("set") != null) {
      return new Requirement(
          key,
          requireNonNull(OPERATORS.get(parts.group("set"))),
          Stream.of(parts.group("values").split(",", -1)).map(String::strip).toList());
    }
    return parts.group("sign") == null
        ? new Requirement(key, "Exists", List.of())
        : new Requirement(
            key, requireNonNull(OPERATORS.get(parts.group("sign"))), List.of(parts.group("value")));
  }

  private static Requirement requirement(Field expression) {
    return new Requirement(
        expression.get("key").required().text(),
        expression.get("operator").required().text(),
        expression.get("values").texts());
  }

  private static boolean wellFormed(
      Field field, Requirement requirement, boolean numeric, BiConsumer<Field, String> report) {
    String fault = fault(requirement, numeric);
    if (fault != null) {
      report.accept(field, fault);
    }
    return fault == null;
  }

  private static @Nullable String fault(Requirement requirement, boolean numeric) {
    List<String> values = requirement.values();
    String operator = requirement.operator();
    if (!Names.isKey(requirement.key())) {
      return Names.badKey(requirement.key());
    }
    for (String value : values) {
      if (!Names.isValue(value)) {
        return Names.badValue(value);
      }
    }
    return switch (operator) {
      case "In", "NotIn" -> values.isEmpty() ? operator + " needs values" : null;
      case "Exists", "DoesNotExist" -> values.isEmpty() ? null : operator + " takes no values";
      case "Gt", "Lt" ->
          !numeric
              ? unknown(operator)
              : values.size() == 1 && values.get(0).matches("[0-9]{1,18}")
                  ? null
                  : operator + " needs one integer";
      default -> unknown(operator);
    };
  }

  private static String unknown(String operator) {
    return "`" + operator + "` is not one of " + String.join(", ", SET_OPERATORS);
  }
}
