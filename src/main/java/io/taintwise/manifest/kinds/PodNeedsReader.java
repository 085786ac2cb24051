package io.taintwise.manifest.kinds;

import io.taintwise.fact.value.AntiAffinity;
import io.taintwise.fact.value.NodeAffinity;
import io.taintwise.fact.value.PodNeeds;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.WantedFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads what a pod's spec asks of its node. */
final class PodNeedsReader {
  private static final String REQUIRED = PodSchedulingReader.REQUIRED;
  private static final String NODE_TERM =
      "{matchExpressions{key operator values} matchFields{key operator values}}";
  private static final String CONTAINER =
      "{restartPolicy resources{requests limits} " + PodSchedulingReader.PORTS + "}";

  static final String OUTLINE =
      "containers"
          + CONTAINER
          + " initContainers"
          + CONTAINER
          + " resources{requests limits} overhead"
          + " nodeSelector resourceClaims volumes{emptyDir hostPath ephemeral persistentVolumeClaim{claimName}}"
          + " affinity{nodeAffinity{"
          + REQUIRED
          + "{nodeSelectorTerms"
          + NODE_TERM
          + "} "
          + PodSchedulingReader.PREFERRED
          + "{weight preference"
          + NODE_TERM
          + "}}"
          + " podAffinity"
          + PodSchedulingReader.POD_AFFINITY
          + " podAntiAffinity"
          + PodSchedulingReader.POD_AFFINITY
          + "} "
          + PodSchedulingReader.OUTLINE;

  /**
   * All that a pod's needs depend on beside its spec.
   *
   * @param admitted it has a node, so the API server has copied its limits to missing requests
   */
  record Context(
      String namespace, Map<String, String> labels, boolean admitted, boolean resizing) {}

  /** The top level of {@link #OUTLINE}. */
  static final List<String> KEYS = WantedFields.of(OUTLINE).keys();

  private static final List<String> VOLUME_TYPES =
      List.of("emptyDir", "hostPath", "persistentVolumeClaim");

  private PodNeedsReader() {}

  static PodNeeds needs(Field spec, Context pod, Interner shared) {
    String namespace = pod.namespace();
    Set<String> volumeTypes = new TreeSet<>();
    List<String> claims = new ArrayList<>();
    for (Field volume : spec.get("volumes").items()) {
      for (String type : VOLUME_TYPES) {
        if (volume.get(type).present()) {
          volumeTypes.add(type);
        }
      }
      Field claim = volume.get("persistentVolumeClaim");
      if (claim.present()) {
        claims.add(claim.get("claimName").text());
      }
    }
    Field affinity = spec.get("affinity");
    return shared.of(
        new PodNeeds(
            requests(spec, pod.admitted(), shared),
            Selector.ofLabels(spec.get("nodeSelector").textMap()),
            nodeAffinity(affinity.get("nodeAffinity").get(REQUIRED)),
            affinity
                .get("podAntiAffinity")
                .get(REQUIRED)
                .each(term -> antiAffinity(term, namespace)),
            Collections.unmodifiableSet(volumeTypes),
            List.copyOf(claims),
            !spec.get("resourceClaims").items().isEmpty(),
            new PodSchedulingReader(spec, namespace, pod.labels()).read(pod.resizing())));
  }

  static Resources resources(Field amounts, Interner shared) {
    if (!amounts.present()) {
      return Resources.NONE;
    }
    Map<String, Long> thousandths = new HashMap<>();
    for (Field amount : amounts.entries()) {
      thousandths.put(amount.key(), amount(amount, shared));
    }
    return new Resources(Map.copyOf(thousandths));
  }

  /** A quantity in thousandths; 0 when it is absent or wrong. */
  static long amount(Field quantity, Interner shared) {
    try {
      return quantity.present() && !quantity.reportNegative()
          ? shared.quantity(quantity.scalar())
          : 0;
    } catch (IllegalArgumentException wrong) {
      quantity.error(String.valueOf(wrong.getMessage()));
      return 0;
    }
  }

  private static Resources requests(Field spec, boolean admitted, Interner shared) {
    Resources sidecars = Resources.NONE;
    Resources starting = Resources.NONE;
    for (Field container : spec.get("initContainers").items()) {
      Resources withSidecars = sidecars.plus(requested(container, admitted, shared));
      if (isSidecar(container)) {
        sidecars = withSidecars;
      } else {
        starting = starting.atLeast(withSidecars);
      }
    }
    Resources total = sidecars;
    for (Field container : spec.get("containers").items()) {
      total = requested(container, admitted, shared).plus(total);
    }
    total = total.atLeast(starting);
    if (spec.get("resources").present()) {
      Map<String, Long> replaced = new HashMap<>(total.thousandths());
      requested(spec, true, shared)
          .thousandths()
          .forEach(
              (name, amount) -> {
                if (name.equals("cpu") || name.equals("memory") || name.startsWith("hugepages-")) {
                  replaced.put(name, amount);
                }
              });
      total = new Resources(Map.copyOf(replaced));
    }
    return total.plus(resources(spec.get("overhead"), shared));
  }

  static boolean isSidecar(Field initContainer) {
    return initContainer.get("restartPolicy").text().equals("Always");
  }

  private static Resources requested(Field holder, boolean admitted, Interner shared) {
    Resources requests = resources(holder.get("resources").get("requests"), shared);
    Field limits = holder.get("resources").get("limits");
    if (admitted) {
      limits.entries().forEach(Field::reportNegative);
      return requests;
    }
    Map<String, Long> amounts = new HashMap<>(resources(limits, shared).thousandths());
    amounts.putAll(requests.thousandths());
    return new Resources(Map.copyOf(amounts));
  }

  static NodeAffinity nodeAffinity(Field required) {
    return required.present()
        ? new NodeAffinity(required.get("nodeSelectorTerms").each(PodNeedsReader::nodeTerm))
        : NodeAffinity.ANYWHERE;
  }

  static NodeAffinity.Term nodeTerm(Field term) {
    return new NodeAffinity.Term(
        Selectors.expressions(term.get("matchExpressions").items(), true, Selectors::warnOfNoMatch),
        Selectors.unchecked(term.get("matchFields").items()));
  }

  private static AntiAffinity antiAffinity(Field term, String namespace) {
    Field selector = term.get("labelSelector");
    List<String> namespaces = term.get("namespaces").texts();
    return new AntiAffinity(
        term.get("topologyKey").text(),
        selector.present()
            ? Selectors.labels(selector, (field, toldWithItsPodTerm) -> {})
            : Selector.NOTHING,
        namespaces.isEmpty() ? List.of(namespace) : namespaces);
  }
}
