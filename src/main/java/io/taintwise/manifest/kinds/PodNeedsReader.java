package io.taintwise.manifest.kinds;

import static io.taintwise.manifest.kinds.PodSchedulingReader.REQUIRED;

import io.taintwise.fact.value.AntiAffinity;
import io.taintwise.fact.value.PodNeeds;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Selector;
import io.taintwise.manifest.syntax.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads what a pod's spec asks of its node. */
final class PodNeedsReader {
  /**
   * All that a pod's needs depend on beside its spec.
   *
   * @param admitted it has a node, so the API server has copied its limits to missing requests
   */
  record Context(
      String namespace, Map<String, String> labels, boolean admitted, boolean resizing) {}

  private static final List<String> VOLUME_TYPES =
      List.of("emptyDir", "hostPath", "persistentVolumeClaim");

  /** The resources that a pod may ask for as a whole. */
  private static final Pattern POD_LEVEL = Pattern.compile("(?s)cpu|memory|hugepages-.*");

  private PodNeedsReader() {}

  static PodNeeds needs(Field spec, Context pod, Interner shared) {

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
            Selectors.nodes(affinity.at("nodeAffinity", REQUIRED)),
            affinity.at("podAntiAffinity", REQUIRED).each(term -> antiAffinity(term, pod)),
            Collections.unmodifiableSet(volumeTypes),
            List.copyOf(claims),
            !spec.get("resourceClaims").items().isEmpty(),
            new PodSchedulingReader(spec, pod).read()));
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
      Map<String, Long> podLevel = new HashMap<>(requested(spec, true, shared).thousandths());
      podLevel.keySet().removeIf(name -> !POD_LEVEL.matcher(name).matches());
      total = overridden(total, podLevel);
    }
    return total.plus(shared.resources(spec.get("overhead")));
  }

  static boolean isSidecar(Field initContainer) {
    return initContainer.get("restartPolicy").text().equals("Always");
  }

  private static Resources requested(Field holder, boolean admitted, Interner shared) {
    Resources requests = shared.resources(holder.get("resources").get("requests"));
    Field limits = holder.get("resources").get("limits");
    if (admitted) {
      limits.entries().forEach(Field::reportNegative);
      return requests;
    }
    return overridden(shared.resources(limits), requests.thousandths());
  }

  private static Resources overridden(Resources base, Map<String, Long> overrides) {
    Map<String, Long> amounts = new HashMap<>(base.thousandths());
    amounts.putAll(overrides);
    return new Resources(Map.copyOf(amounts));
  }

  private static AntiAffinity antiAffinity(Field term, Context pod) {
    List<String> namespaces = term.get("namespaces").texts();
    return new AntiAffinity(
        term.get("topologyKey").text(),
        Selectors.labelsOrNothing(term.get("labelSelector")),
        namespaces.isEmpty() ? List.of(pod.namespace()) : namespaces);
  }
}
