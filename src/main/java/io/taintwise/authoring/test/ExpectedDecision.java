package io.taintwise.authoring.test;

import static java.util.stream.Collectors.joining;

import io.taintwise.engine.Decision;
import io.taintwise.engine.Origin;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.problem.Spelling;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One decision that a test expects: a reference, or any of a decision's fields. */
record ExpectedDecision(Map<String, String> fields) {
  private static final String[] FIELDS = {
    "workload",
    "target",
    "taint",
    "held",
    "at",
    "until",
    "rule",
    "policy",
    "by",
    "purgeMode",
    "advisory",
    "reason"
  };

  static ExpectedDecision read(Field entry, Instant start, Set<String> objects, Set<String> rules) {
    if (!entry.is(Token.MAP)) {
      return new ExpectedDecision(Map.of("subject", oneOf(entry.required(), objects, "object")));
    }
    Map<String, String> fields = new LinkedHashMap<>();
    for (Field field : entry.only(FIELDS).entries()) {
      fields.put(
          field.key(),
          switch (field.required().key()) {
            case "workload", "target", "policy" -> oneOf(field, objects, "object");
            case "rule" -> oneOf(field, rules, "rule");
            case "taint" -> String.valueOf(field.parsed(Formats::taint));
            case "at", "until" -> String.valueOf(Scenario.time(field, start));
            case "advisory" -> String.valueOf(field.flag());
            default -> field.text();
          });
    }
    if (!fields.containsKey("workload") && !fields.containsKey("target")) {
      entry.error("needs a workload or a target");
    }
    return new ExpectedDecision(fields);
  }

  static String oneOf(Field field, Set<String> known, String what) {
    return oneOf(field, field.text(), known, what);
  }

  static String oneOf(Field field, String name, Set<String> known, String what) {
    if (!known.contains(name)) {
      field.error("there is no " + what + " `" + name + "`" + Spelling.suggestion(name, known));
    }
    return name;
  }

  /** A decision in the same terms. */
  static Map<String, String> fieldsOf(Decision decision) {
    Origin origin = decision.origin();
    @Nullable Object[] values = {
      decision.workload(),
      decision.target(),
      decision.taint(),
      decision.held(),
      decision.at(),
      decision.until(),
      origin.rule(),
      origin.policy(),
      origin.by(),
      decision.purgeMode(),
      decision.advisory(),
      origin.reason()
    };
    Map<String, String> fields = new LinkedHashMap<>();
    for (int index = 0; index < FIELDS.length; index++) {
      if (values[index] != null) {
        fields.put(FIELDS[index], String.valueOf(values[index]));
      }
    }
    return fields;
  }

  static String written(Map<String, String> fields) {
    return fields.containsKey("subject")
        ? fields.get("subject")
        : fields.entrySet().stream()
            .map(each -> each.getKey() + ": " + each.getValue())
            .collect(joining(", ", "{", "}"));
  }

  /** A reason need only contain the expected words. */
  boolean matches(Decision decision) {
    Map<String, String> actual = fieldsOf(decision);
    actual.put("subject", decision.subject().toString());
    return fields.entrySet().stream()
        .allMatch(
            field ->
                field.getKey().equals("reason")
                    ? decision.origin().reason().contains(field.getValue())
                    : field.getValue().equals(actual.get(field.getKey())));
  }

  @Override
  public String toString() {
    return written(fields);
  }
}
