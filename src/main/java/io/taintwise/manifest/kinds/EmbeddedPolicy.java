package io.taintwise.manifest.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the descheduler's policy in the values of its Helm chart: a values file, a Flux HelmRelease
 * or an Argo CD Application. {@link OperatorPolicy} finds it in a KubeDescheduler.
 */
final class EmbeddedPolicy {
  /** Annotations of a policy that is found, for what its installation adds to it. */
  static final String DRY_RUN = "taintwise/dry-run";

  static final String PROTECTED_PREFIX = "taintwise/protected-namespace-prefix";

  private static final String KEY = "deschedulerPolicy";
  private static final String DEFAULTS =
      "so the chart's default profiles apply, which evict for taints and are not evaluated; render the chart to include them";

  private EmbeddedPolicy() {}

  static boolean isValues(Value document) {
    return document.get("apiVersion") == null
        && valuesIn(Field.root(document, new FieldProblems(""))) != null;
  }

  /** Whether it installs the descheduler. */
  static boolean isCarrier(Value object) {
    Field root = Field.root(object, new FieldProblems(""));
    return OperatorPolicy.isOne(object)
        || releasesIn(root).stream().anyMatch(Release::isOfDescheduler);
  }

  /** One installation of a chart. {@code elsewhere} has the fields that bring in more values. */
  private record Release(String chart, Field values, List<Field> elsewhere) {
    boolean isOfDescheduler() {
      return chart.contains("descheduler") || valuesIn(values) != null;
    }
  }

  /**
   * The DeschedulerPolicy documents that it gives. What could make them incomplete gets a warning.
   */
  static List<Value> in(Field root) {
    Value object = requireNonNull(root.value());
    if (OperatorPolicy.isOne(object)) {
      return List.of(OperatorPolicy.of(root));
    }
    List<Value> found = new ArrayList<>();
    for (Release release :
        isValues(object) ? List.of(new Release("", root, List.of())) : releasesIn(root)) {
      if (!release.isOfDescheduler()) {
        continue;
      }
      release.elsewhere().stream()
          .filter(each -> each.present() && requireNonNull(each.value()).size() > 0)
          .forEach(
              each ->
                  each.warn(
                      WarningCode.DESCHEDULER_PARTLY_READ,
                      "is not read, and may change the descheduler's policy"));
      Field values = valuesIn(release.values());
      if (values == null) {
        root.warn(WarningCode.DESCHEDULER_PARTLY_READ, "it sets no " + KEY + " here, " + DEFAULTS);
      } else {
        found.add(policyOf(values, root));
      }
    }
    return found;
  }

  private static List<Release> releasesIn(Field root) {
    Value object = requireNonNull(root.value());
    String type = object.textOf("kind") + "." + Kinds.groupOf(object.textOf("apiVersion"));
    if (type.equals("HelmRelease.helm.toolkit.fluxcd.io")) {
      Field spec = root.lenient().get("spec");
      return List.of(
          new Release(
              spec.get("chart")
                  .get("spec")
                  .get("chart")
                  .textOr(spec.get("chartRef").get("name").text()),
              spec.get("values"),
              List.of(
                  spec.get("valuesFrom"),
                  spec.get("chart").get("spec").get("valuesFiles"),
                  spec.get("postRenderers"))));
    }
    if (!type.equals("Application.argoproj.io")) {
      return List.of();
    }
    Field spec = root.lenient().get("spec");
    List<Field> several = spec.get("sources").items();
    return (several.isEmpty() ? List.of(spec.get("source")) : several)
        .stream().map(EmbeddedPolicy::argoRelease).toList();
  }

  /** Argo CD passes over {@code values} when there is a {@code valuesObject}. */
  private static Release argoRelease(Field source) {
    Field helm = source.get("helm");
    Field values = helm.get("valuesObject");
    Field text = helm.get("values");
    if (!values.present() && text.text().contains(KEY)) {
      try {
        values =
            text.holding(
                Documents.whole("", text.text().getBytes(UTF_8)).stream()
                    .findFirst()
                    .map(each -> each.below(text.line()))
                    .orElse(null));
      } catch (Refusal unreadable) {
        text.warn(
            WarningCode.DESCHEDULER_PARTLY_READ,
            "is "
                + unreadable.problems().get(0).message()
                + ", so the descheduler's policy in it is not read");
      }
    }
    return new Release(
        source.get("chart").textOr(helm.present() ? source.get("path").text() : ""),
        values,
        List.of(helm.get("valueFiles"), helm.get("parameters"), helm.get("fileParameters")));
  }

  /**
   * The chart's own values, which a chart that wraps it has one level down. Null if they have no
   * policy.
   */
  private static @Nullable Field valuesIn(Field values) {
    return !values.is(Token.MAP)
        ? null
        : Stream.concat(Stream.of(values), values.entries().stream())
            .filter(each -> each.is(Token.MAP) && each.get(KEY).is(Token.MAP))
            .findFirst()
            .orElse(null);
  }

  private static Value policyOf(Field values, Field root) {
    Field given = values.get(KEY);
    Value body = requireNonNull(given.value());
    if (!given.get("profiles").present()) {
      root.warn(
          WarningCode.DESCHEDULER_PARTLY_READ, "its " + KEY + " has no profiles, " + DEFAULTS);
    }
    if (new String(body.json(), UTF_8).contains("{{")) {
      root.warn(
          WarningCode.NOT_RENDERED,
          "its " + KEY + " has a template that the chart fills in, which is not done here");
    }
    Value dryRun = values.lenient().get("cmdOptions").get("dry-run").value();
    Map<String, String> annotations =
        dryRun != null && !dryRun.text().equals("false")
            ? Map.of(DRY_RUN, "its chart sets cmdOptions.dry-run")
            : values.lenient().get("suspend").flag()
                    && !values.lenient().get("kind").text().equals("Deployment")
                ? Map.of(DRY_RUN, "its CronJob is suspended")
                : Map.of();
    Value policy =
        document(
            values.lenient().get(KEY + "APIVersion").textOr("descheduler/v1alpha2"),
            annotations,
            body.line());
    for (int index = 0; index < body.size(); index++) {
      policy.put(body.key(index), body.item(index));
    }
    return policy;
  }

  /** A policy with no content yet. */
  static Value document(String apiVersion, Map<String, String> annotations, int line) {
    return Value.of(
        Map.of(
            "apiVersion",
            apiVersion,
            "kind",
            "DeschedulerPolicy",
            "metadata",
            Map.of("annotations", annotations)),
        line);
  }
}
