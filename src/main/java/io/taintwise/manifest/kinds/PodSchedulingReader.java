package io.taintwise.manifest.kinds;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.value.HostPort;
import io.taintwise.fact.value.NodeAffinity;
import io.taintwise.fact.value.PodScheduling;
import io.taintwise.fact.value.PodTerm;
import io.taintwise.fact.value.PreferredNodes;
import io.taintwise.fact.value.PreferredPods;
import io.taintwise.fact.value.Requirement;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.TopologySpread;
import io.taintwise.manifest.syntax.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the parts of a pod's spec that only the scheduler looks at. */
final class PodSchedulingReader {
  static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
  private static final String TERM =
      "{topologyKey namespaces matchLabelKeys mismatchLabelKeys labelSelector"
          + Selectors.OUTLINE
          + " namespaceSelector"
          + Selectors.OUTLINE
          + "}";
  static final String POD_AFFINITY =
      "{" + REQUIRED + TERM + " " + PREFERRED + "{weight podAffinityTerm" + TERM + "}}";
  static final String PORTS = "ports{hostPort containerPort protocol hostIP}";
  static final String OUTLINE =
      "hostNetwork preemptionPolicy schedulerName runtimeClassName priorityClassName schedulingGates"
          + " topologySpreadConstraints{maxSkew minDomains topologyKey whenUnsatisfiable nodeAffinityPolicy nodeTaintsPolicy matchLabelKeys labelSelector"
          + Selectors.OUTLINE
          + "}";

  private final Field spec;
  private final String namespace;
  private final Map<String, String> labels;

  PodSchedulingReader(Field spec, String namespace, Map<String, String> labels) {
    this.spec = spec;
    this.namespace = namespace;
    this.labels = labels;
  }

  PodScheduling read(boolean resizing) {
    Field affinity = spec.get("affinity").get("podAffinity");
    Field antiAffinity = spec.get("affinity").get("podAntiAffinity");
    Set<String> features = new TreeSet<>(resizing ? Set.of("resize") : Set.of());
    if (!spec.get("schedulingGates").items().isEmpty()) {
      features.add("schedulingGates");
    }
    if (spec.get("volumes").items().stream()
        .anyMatch(volume -> volume.get("ephemeral").present())) {
      features.add("ephemeral");
    }
    return new PodScheduling(
        hostPorts(),
        spec.get("topologySpreadConstraints").each(this::spread),
        affinity.get(REQUIRED).each(this::term),
        antiAffinity.get(REQUIRED).each(this::term),
        spec.get("affinity")
            .get("nodeAffinity")
            .get(PREFERRED)
            .each(
                each ->
                    new PreferredNodes(
                        each.get("weight").countOr(0),
                        new NodeAffinity(
                            List.of(PodNeedsReader.nodeTerm(each.get("preference")))))),
        Stream.concat(preferred(affinity, 1), preferred(antiAffinity, -1)).toList(),
        !spec.get("preemptionPolicy").text().equals("Never"),
        spec.get("schedulerName").text(),
        spec.get("runtimeClassName").text(),
        spec.get("priorityClassName").text(),
        Set.copyOf(features));
  }

  private List<HostPort> hostPorts() {
    // On the host's network, the API server makes every container port a host port.
    boolean hostNetwork = spec.get("hostNetwork").flag();
    return Stream.concat(
            spec.get("containers").items().stream(),
            spec.get("initContainers").items().stream().filter(PodNeedsReader::isSidecar))
        .flatMap(container -> container.get("ports").items().stream())
        .map(
            port ->
                new HostPort(
                    port.get("hostPort")
                        .countOr(hostNetwork ? port.get("containerPort").countOr(0) : 0),
                    port.get("protocol").textOr("TCP"),
                    port.get("hostIP").textOr(HostPort.EVERY_ADDRESS)))
        .filter(port -> port.number() > 0)
        .toList();
  }

  private Stream<PreferredPods> preferred(Field affinity, int sign) {
    return affinity.get(PREFERRED).items().stream()
        .map(
            each ->
                new PreferredPods(
                    sign * each.get("weight").countOr(0), term(each.get("podAffinityTerm"))));
  }

  private TopologySpread spread(Field entry) {
    List<String> policies = List.of("Honor", "Ignore");
    return new TopologySpread(
        PodTerm.of(entry.get("topologyKey").required().text(), selector(entry), namespace),
        entry.get("maxSkew").required().countOr(1),
        entry.get("minDomains").countOr(1),
        !entry
            .get("whenUnsatisfiable")
            .oneOf(List.of("DoNotSchedule", "ScheduleAnyway"))
            .equals("ScheduleAnyway"),
        !entry.get("nodeAffinityPolicy").oneOf(policies).equals("Ignore"),
        entry.get("nodeTaintsPolicy").oneOf(policies).equals("Honor"));
  }

  private PodTerm term(Field term) {
    Field others = term.get("namespaceSelector");
    List<String> namespaces = term.get("namespaces").texts();
    return new PodTerm(
        term.get("topologyKey").text(),
        selector(term),
        namespaces.isEmpty() && !others.present() ? List.of(namespace) : namespaces,
        others.present() ? Selectors.labels(others, Selectors::warnOfNoMatch) : null);
  }

  private Selector selector(Field term) {
    Field selector = term.get("labelSelector");
    return selector.present()
        ? Selectors.labels(selector, Selectors::warnOfNoMatch)
            .and(ownLabels(term.get("matchLabelKeys"), "In"))
            .and(ownLabels(term.get("mismatchLabelKeys"), "NotIn"))
        : Selector.NOTHING;
  }

  private Selector ownLabels(Field keys, String operator) {
    return new Selector(
        keys.texts().stream()
            .filter(labels::containsKey)
            .map(key -> new Requirement(key, operator, List.of(requireNonNull(labels.get(key)))))
            .toList(),
        true);
  }
}
