package io.taintwise.manifest.kinds;

import static io.taintwise.fact.outcome.WarningCode.DESCHEDULER_PARTLY_READ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the descheduler's policy in a ConfigMap, or in the values of its Helm chart: a values file,
 * a Flux HelmRelease or an Argo CD Application. {@link OperatorPolicy} finds it in a
 * KubeDescheduler.
 */
final class EmbeddedPolicy {
  /** Annotations of a policy that is found, for what its installation adds to it. */
  static final String DRY_RUN = "taintwise/dry-run";

  static final String PROTECTED_PREFIX = "taintwise/protected-namespace-prefix";

  private static final Pattern KIND =
      Pattern.compile("kind[\"']?\\s*:\\s*[\"']?DeschedulerPolicy\\b");
  private static final String KEY = "deschedulerPolicy";
  private static final String DEFAULTS =
      "so the chart's default profiles apply, which evict for taints and are not evaluated; render the chart to include them";

  private EmbeddedPolicy() {}

  static boolean isValues(Value document) {
    return document.get("apiVersion") == null && valuesIn(Field.quiet(document)) != null;
  }

  /** Whether it installs the descheduler. */
  static boolean isCarrier(Value object) {
    return OperatorPolicy.isOne(object)
        || releasesIn(Field.quiet(object)).stream().anyMatch(Release::isOfDescheduler);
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
      for (Field more : release.elsewhere()) {
        if (more.value() != null && more.value().size() > 0) {
          more.warn(
              DESCHEDULER_PARTLY_READ, "is not read, and may change the descheduler's policy");
        }
      }
      Field values = valuesIn(release.values());
      if (values == null) {
        root.warn(DESCHEDULER_PARTLY_READ, "it sets no " + KEY + " here, " + DEFAULTS);
      } else {
        found.add(policyOf(values, root));
      }
    }
    return found;
  }

  static @Nullable Value inConfigMap(Field configMap) {
    Field data = configMap.get("data");
    Value found = null;
    for (Field entry : data.is(Token.MAP) ? data.entries() : List.<Field>of()) {
      if (!entry.is(Token.TEXT) || !KIND.matcher(entry.text()).find()) {
        continue;
      }
      try {
        Value document = documentIn(entry);
        if (document != null && document.textOf("kind").equals("DeschedulerPolicy")) {
          if (found != null) {
            entry.error("is a second DeschedulerPolicy, and there can be only one");
          }
          found = document;
        }
      } catch (Refusal unreadable) {
        entry.error("the DeschedulerPolicy in it is " + unreadable.problems().get(0).message());
      }
    }
    return found;
  }

  private static List<Release> releasesIn(Field root) {
    String type = Kinds.qualifiedName(requireNonNull(root.value()));
    Field spec = root.lenient().get("spec");
    if (type.equals("HelmRelease.helm.toolkit.fluxcd.io")) {
      Field chart = spec.at("chart", "spec");
      String name = chart.get("chart").textOr(spec.at("chartRef", "name").text());
      List<Field> elsewhere =
          List.of(spec.get("valuesFrom"), chart.get("valuesFiles"), spec.get("postRenderers"));
      return List.of(new Release(name, spec.get("values"), elsewhere));
    }
    if (!type.equals("Application.argoproj.io")) {
      return List.of();
    }
    List<Release> several = spec.get("sources").each(EmbeddedPolicy::argoRelease);
    return several.isEmpty() ? List.of(argoRelease(spec.get("source"))) : several;
  }

  /** The first document in a text, with the lines that it has in the file; may throw a Refusal. */
  private static @Nullable Value documentIn(Field text) {
    List<Value> documents = Documents.whole("", text.text().getBytes(UTF_8));
    return documents.isEmpty() ? null : documents.get(0).relined(own -> text.line() + own);
  }

  /** Argo CD passes over {@code values} when there is a {@code valuesObject}. */
  private static Release argoRelease(Field source) {
    Field helm = source.get("helm");
    Field values = helm.get("valuesObject");
    Field text = helm.get("values");
    if (!values.present() && text.text().contains(KEY)) {
      try {
        values = text.holding(documentIn(text));
      } catch (Refusal unreadable) {
        String fault = "is " + unreadable.problems().get(0).message();
        text.warn(
            DESCHEDULER_PARTLY_READ, fault + ", so the descheduler's policy in it is not read");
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
      root.warn(DESCHEDULER_PARTLY_READ, "its " + KEY + " has no profiles, " + DEFAULTS);
    }
    if (new String(body.json(), UTF_8).contains("{{")) {
      root.warn(
          WarningCode.NOT_RENDERED,
          "its " + KEY + " has a template that the chart fills in, which is not done here");
    }
    Field options = values.lenient();
    Value dryRun = options.at("cmdOptions", "dry-run").value();
    Map<String, String> annotations = Map.of();
    if (dryRun != null && !dryRun.text().equals("false")) {
      annotations = Map.of(DRY_RUN, "its chart sets cmdOptions.dry-run");
    } else if (options.get("suspend").flag() && !options.get("kind").text().equals("Deployment")) {
      annotations = Map.of(DRY_RUN, "its CronJob is suspended");
    }
    String apiVersion = options.get(KEY + "APIVersion").textOr("descheduler/v1alpha2");
    Value policy = document(apiVersion, annotations, body.line());
    for (int index = 0; index < body.size(); index++) {
      policy.put(body.key(index), body.item(index));
    }
    return policy;
  }

  /** A policy with no content yet. */
  static Value document(String apiVersion, Map<String, String> annotations, int line) {
    Map<String, ?> metadata = Map.of("annotations", annotations);
    return Value.of(
        Map.of("apiVersion", apiVersion, "kind", "DeschedulerPolicy", "metadata", metadata), line);
  }
}
