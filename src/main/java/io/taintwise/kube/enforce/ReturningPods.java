package io.taintwise.kube.enforce;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.Decision;
import io.taintwise.engine.Evaluation;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Slows the eviction of pods that their owner keeps making on the same node. For one thread. */
final class ReturningPods {
  private record Place(Ref owner, Ref node) {}

  /** A pod that has come since the last one was evicted, and how long it has to wait. */
  record Wait(Instant until, String reason) {}

  private final Backoff<Place> pauses;

  /** The uids of the pods that were there at the first eviction, and so are no replacements. */
  private final Map<Place, Set<String>> originals = new HashMap<>();

  ReturningPods(InstantSource clock) {
    pauses = new Backoff<>(clock, Duration.ofSeconds(10), Duration.ofMinutes(10));
  }

  Optional<Wait> waitOf(Evaluation evaluation, Decision eviction) {
    pauses.forgetOld();
    originals.keySet().removeIf(place -> pauses.nextAt(place).equals(Instant.MIN));
    Place place = placeOf(evaluation.objects().get(eviction.subject()));
    if (place == null || !hasReturned(place, eviction) || pauses.allows(place)) {
      return Optional.empty();
    }
    String cause = place.owner() + " keeps making pods on " + place.node();
    String advice = ", so they are evicted ever more slowly; make it keep off that node";
    return Optional.of(new Wait(pauses.nextAt(place), cause + advice));
  }

  /** {@code pod} is as it was just before. */
  void noteEvicted(Decision eviction, ManifestObject pod, Supplier<List<ManifestObject>> objects) {
    Place place = placeOf(pod);
    if (place == null) {
      return;
    }
    if (!originals.containsKey(place)) {
      pauses.backOff(place);
      originals.put(
          place,
          objects.get().stream()
              .filter(each -> each.fact() instanceof Pod other && place.node().equals(other.node()))
              .filter(each -> !isNewer(each, pod))
              .map(ManifestObject::uid)
              .collect(toSet()));
    } else if (hasReturned(place, eviction)) {
      pauses.backOff(place);
    }
  }

  /** The replacement may have arrived by the time that the eviction is answered. */
  private static boolean isNewer(ManifestObject other, ManifestObject evicted) {
    return other.ref().equals(evicted.ref()) && !other.uid().equals(evicted.uid());
  }

  private boolean hasReturned(Place place, Decision eviction) {
    Set<String> first = originals.get(place);
    return first != null && !first.contains(eviction.uid());
  }

  /** Whatever makes a pod with no owner again is known only by that pod's name. */
  private static @Nullable Place placeOf(@Nullable ManifestObject object) {
    if (object == null || !(object.fact() instanceof Pod pod) || pod.node() == null) {
      return null;
    }
    Ref owner =
        pod.owners().stream()
            .findFirst()
            .map(first -> new Ref(first.kind(), pod.namespace(), first.name()))
            .orElse(pod.ref());
    return new Place(requireNonNullElse(pod.controllerRef(), owner), pod.node());
  }
}
