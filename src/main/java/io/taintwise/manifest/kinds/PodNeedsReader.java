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
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String EXPRESSION = "{key operator values}";
  static final String OUTLINE =
      "containers{resources{requests}} initContainers{restartPolicy resources{requests}} resources{requests} overhead"
          + " nodeSelector resourceClaims volumes{emptyDir hostPath persistentVolumeClaim{claimName}}"
          + " affinity{nodeAffinity{"
          + REQUIRED
          + "{nodeSelectorTerms{matchExpressions"
          + EXPRESSION
          + " matchFields"
          + EXPRESSION
          + "}}}"
          + " podAntiAffinity{"
          + REQUIRED
          + "{topologyKey namespaces labelSelector"
          + Selectors.OUTLINE
          + "}}}";

  /** The top level of {@link #OUTLINE}. */
  static final List<String> KEYS = WantedFields.of(OUTLINE).keys();

  private static final List<String> VOLUME_TYPES =
      List.of("emptyDir", "hostPath", "persistentVolumeClaim");

  private PodNeedsReader() {}

  static PodNeeds needs(Field spec, String namespace, Interner shared) {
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
            requests(spec, shared),
            Selectors.ofPairs(spec.get("nodeSelector").textMap()),
            nodeAffinity(affinity.get("nodeAffinity").get(REQUIRED)),
            affinity
                .get("podAntiAffinity")
                .get(REQUIRED)
                .each(term -> antiAffinity(term, namespace)),
            Collections.unmodifiableSet(volumeTypes),
            List.copyOf(claims),
            !spec.get("resourceClaims").items().isEmpty()));
  }

  static Resources resources(Field amounts, Interner shared) {
    if (!amounts.present()) {
      return Resources.NONE;
    }
    Map<String, Long> thousandths = new HashMap<>();
    for (Field amount : amounts.entries()) {
      try {
        thousandths.put(amount.key(), amount.present() ? shared.quantity(amount.scalar()) : 0);
      } catch (IllegalArgumentException wrong) {
        amount.error(String.valueOf(wrong.getMessage()));
      }
    }
    return new Resources(Map.copyOf(thousandths));
  }

  private static Resources requests(Field spec, Interner shared) {
    Resources sidecars = Resources.NONE;
    Resources starting = Resources.NONE;
    for (Field container : spec.get("initContainers").items()) {
      Resources withSidecars = sidecars.plus(requested(container, shared));
      if (container.get("restartPolicy").text().equals("Always")) {
        sidecars = withSidecars;
      } else {
        starting = starting.atLeast(withSidecars);
      }
    }
    Resources total = sidecars;
    for (Field container : spec.get("containers").items()) {
      total = requested(container, shared).plus(total);
    }
    total = total.atLeast(starting);
    if (spec.get("resources").present()) {
      Map<String, Long> replaced = new HashMap<>(total.thousandths());
      requested(spec, shared)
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

  private static Resources requested(Field holder, Interner shared) {
    return resources(holder.get("resources").get("requests"), shared);
  }

  private static NodeAffinity nodeAffinity(Field required) {
    if (!required.present()) {
      return NodeAffinity.ANYWHERE;
    }
    return new NodeAffinity(
        required
            .get("nodeSelectorTerms")
            .each(
                term ->
                    new NodeAffinity.Term(
                        Selectors.expressions(
                            term.get("matchExpressions").items(), true, Selectors::warnOfNoMatch),
                        Selectors.unchecked(term.get("matchFields").items()))));
  }

  private static AntiAffinity antiAffinity(Field term, String namespace) {
    Field selector = term.get("labelSelector");
    List<String> namespaces = term.get("namespaces").texts();
    return new AntiAffinity(
        term.get("topologyKey").text(),
        selector.present()
            ? Selectors.labels(selector, Selectors::warnOfNoMatch)
            : Selector.NOTHING,
        namespaces.isEmpty() ? List.of(namespace) : namespaces);
  }
}
