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
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the parts of a pod's spec that only the scheduler looks at. */
record PodSchedulingReader(Field spec, PodNeedsReader.Context pod) {
  static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

  PodScheduling read() {
    Field affinity = spec.get("affinity").get("podAffinity");
    Field antiAffinity = spec.get("affinity").get("podAntiAffinity");
    Set<String> features = new TreeSet<>(pod.resizing() ? Set.of("resize") : Set.of());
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
        spec.at("affinity", "nodeAffinity", PREFERRED).each(PodSchedulingReader::preferredNodes),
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
        .map(port -> hostPort(port, hostNetwork))
        .filter(port -> port.number() > 0)
        .toList();
  }

  private static HostPort hostPort(Field port, boolean hostNetwork) {
    long implied = hostNetwork ? port.get("containerPort").countOr(0) : 0;
    return new HostPort(
        port.get("hostPort").countOr(implied),
        port.get("protocol").textOr("TCP"),
        port.get("hostIP").textOr(HostPort.EVERY_ADDRESS));
  }

  private static PreferredNodes preferredNodes(Field entry) {
    return new PreferredNodes(
        entry.get("weight").countOr(0),
        new NodeAffinity(List.of(Selectors.nodeTerm(entry.get("preference")))));
  }

  private Stream<PreferredPods> preferred(Field affinity, int sign) {
    return affinity.get(PREFERRED).items().stream()
        .map(
            each ->
                new PreferredPods(
                    sign * each.get("weight").countOr(0), term(each.get("podAffinityTerm"))));
  }

  private TopologySpread spread(Field entry) {
    Field otherwise = entry.get("whenUnsatisfiable");
    return new TopologySpread(
        PodTerm.of(entry.get("topologyKey").required().text(), selector(entry), pod.namespace()),
        entry.get("maxSkew").required().countOr(1),
        entry.get("minDomains").countOr(1),
        !otherwise.oneOf("DoNotSchedule", "ScheduleAnyway").equals("ScheduleAnyway"),
        !entry.get("nodeAffinityPolicy").oneOf("Honor", "Ignore").equals("Ignore"),
        entry.get("nodeTaintsPolicy").oneOf("Honor", "Ignore").equals("Honor"));
  }

  private PodTerm term(Field term) {
    Field others = term.get("namespaceSelector");
    List<String> namespaces = term.get("namespaces").texts();
    return new PodTerm(
        term.get("topologyKey").text(),
        selector(term),
        namespaces.isEmpty() && !others.present() ? List.of(pod.namespace()) : namespaces,
        others.present() ? Selectors.labels(others) : null);
  }

  private Selector selector(Field term) {
    Field selector = term.get("labelSelector");
    return selector.present()
        ? Selectors.labels(selector)
            .and(ownLabels(term.get("matchLabelKeys"), "In"))
            .and(ownLabels(term.get("mismatchLabelKeys"), "NotIn"))
        : Selector.NOTHING;
  }

  private Selector ownLabels(Field keys, String operator) {
    return new Selector(
        keys.texts().stream()
            .filter(pod.labels()::containsKey)
            .map(
                key ->
                    new Requirement(key, operator, List.of(requireNonNull(pod.labels().get(key)))))
            .toList(),
        true);
  }
}
