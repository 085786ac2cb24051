package io.taintwise.rulebook.lint;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Resource;
import io.taintwise.fact.value.Names;
import io.taintwise.manifest.kinds.Kind;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.problem.Spelling;
import io.taintwise.rulebook.syntax.Comparison;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Finds text that a field never holds. */
record LiteralLint(BiConsumer<Term, String> report) {
  private static final List<String> STATUSES = List.of("True", "False", "Unknown");
  private static final List<String> CONDITIONS =
      List.of(
          "Ready",
          "MemoryPressure",
          "DiskPressure",
          "PIDPressure",
          "NetworkUnavailable",
          "PodScheduled",
          "Initialized",
          "ContainersReady",
          "DisruptionTarget");
  private static final Map<String, List<String>> VALUES =
      Map.of(
          "status", STATUSES,
          "condition", STATUSES,
          "phase", List.of("Pending", "Running", "Succeeded", "Failed", "Unknown"),
          "by",
              List.of(
                  "karmada",
                  "kubernetes",
                  "descheduler",
                  "taintwise",
                  "karpenter",
                  "node-readiness-controller",
                  "kubectl"),
          "purgeMode", List.of("Gracefully", "Directly", "Graciously", "Immediately", "Never"),
          "order", List.of("Deadline", "LowestPriority", "HighestOrdinal"),
          "targetKind", List.of("Node", "Cluster"));

  /** These manage pods through another controller, and own none. */
  private static final Map<String, String> OWNS_THROUGH =
      Map.of("Deployment", "ReplicaSet", "CronJob", "Job");

  void check(Terms terms, List<Comparison> comparisons) {
    comparisons.stream()
        .filter(each -> !each.orders())
        .flatMap(Comparison::bothWays)
        .filter(
            each ->
                each.left().is(String.class)
                    && each.right().is(String.class)
                    && each.right().form() == Term.Form.LITERAL)
        .forEach(each -> tell(each.right(), faultIn(each.left().origin(), each.right().name())));
    terms.all().stream()
        .flatMap(Term::withReceivers)
        .forEach(
            term -> {
              String argument = term.argument();
              Term object = term.receiver();
              if (argument != null && term.isField("condition")) {
                tell(term, slipIn(argument, CONDITIONS));
              } else if (argument != null && term.isField("ownedBy") && object != null) {
                tell(term, faultInOwner(argument, object.is(Pod.class)));
              } else if (argument != null
                  && object != null
                  && term.form() == Term.Form.INDEX
                  && object.isField("labels")
                  && !Names.isKey(argument)) {
                tell(term, Names.badKey(argument) + "; write labels[\"key\"] == \"value\"");
              }
            });
  }

  private void tell(Term term, String message) {
    if (!message.isEmpty()) {
      report.accept(term, message);
    }
  }

  private static String faultIn(Term field, String text) {
    Term owner = field.receiver();
    if (text.isEmpty() || owner == null) {
      return "";
    }
    if (owner.isField("labels") && !Names.isValue(text)) {
      return "no label holds `" + text + "`; `==` knows no wildcard, so use `in (…)` or `matches`";
    }
    if (!field.isField(field.name())) {
      return "";
    }
    return switch (field.name()) {
      case "kind" ->
          owner.is(Resource.class) ? faultInResourceKind(text) : faultInKind(text, owner.kinds());
      // A pod that is yet to be made has its template's kind.
      case "controllerKind" -> owner.is(Pod.class) ? faultInOwner(text, true) : "";
      case "type" -> slipIn(text, CONDITIONS);
      case "key" ->
          Names.isKey(text)
              ? ""
              : "no key is `"
                  + text
                  + "`; compare `key`, `value` and `effect` one by one, or use `matches`";
      default -> {
        List<String> values = VALUES.getOrDefault(field.name(), List.of(text));
        yield values.contains(text)
            ? ""
            : "`"
                + field.name()
                + "` is never `"
                + text
                + "`; it is one of "
                + String.join(", ", values);
      }
    };
  }

  private static String faultInResourceKind(String text) {
    Kind kind = Kinds.named(text);
    if (kind != null && !(kind.qualified() && kind.role() == Kind.Role.WORKLOAD)) {
      String fact =
          Stream.of("Template", "Binding")
              .filter(type -> Kinds.kindsOfFactType(type).contains(text))
              .findFirst()
              .orElse(text);
      return "a "
          + text
          + " is never a Resource; match `"
          + fact
          + "(…)`, which has `text(path)` too";
    }
    return text.contains(".")
        ? "`kind` has no group; write `"
            + text.substring(0, text.indexOf('.'))
            + "`, and compare `apiVersion`"
        : text.equals("Secret") ? "a Secret is never read" : "";
  }

  private static String faultInKind(String text, Set<String> kinds) {
    if (kinds.isEmpty() || kinds.contains(Kinds.OTHER)) {
      return slipIn(text, Kinds.all().stream().map(Kind::name).toList());
    }
    return kinds.contains(text)
        ? ""
        : "this is always "
            + ComparisonLint.written(kinds)
            + ", never a `"
            + text
            + "`"
            + Spelling.suggestion(text, kinds);
  }

  private static String faultInOwner(String text, boolean ofPod) {
    String through = OWNS_THROUGH.get(text);
    return through != null && (ofPod || text.equals("Deployment"))
        ? "a "
            + text
            + " owns no pod; write `"
            + through
            + "`, or match `PartOfApplication(application.kind == \""
            + text
            + "\")`"
        : slipIn(
            text,
            List.of("ReplicaSet", "StatefulSet", "DaemonSet", "Deployment", "CronJob", "Job"));
  }

  private static String slipIn(String text, List<String> known) {
    String meant = known.contains(text) ? null : Spelling.intendedNameOfTypo(text, known);
    return meant == null ? "" : "`" + text + "` looks misspelt; did you mean `" + meant + "`?";
  }
}
