package io.taintwise.kube.replicas;

import io.taintwise.engine.Evaluation;
import io.taintwise.fact.object.UnreadableObject;
import io.taintwise.fact.policy.EvictionExemption;
import io.taintwise.fact.policy.EvictionGuard;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.ApiServer;
import io.taintwise.service.Service;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Notices guards and exemptions that go because their CRD is deleted. The API server reports those
 * as ordinary deletions, so each is checked before anything more is written.
 */
final class LostGuards {
  /** Discovery shows that a CRD is being deleted a moment after its objects begin to go. */
  private static final Duration DISCOVERY_DELAY = Duration.ofMillis(1500);

  private static final Set<String> KINDS = Set.of("EvictionGuard", "EvictionExemption");

  private final ApiServer server;
  private final Service service;
  private final Set<Ref> known = ConcurrentHashMap.newKeySet();
  private final Set<Ref> lost = ConcurrentHashMap.newKeySet();
  private final Map<Ref, Long> missingSince = new HashMap<>();

  LostGuards(ApiServer server, Service service) {
    this.server = server;
    this.service = service;
  }

  /** False from the moment one goes, until that is known to be meant. */
  boolean areAllThere() {
    return service
        .fleet()
        .readObjects(objects -> known.stream().allMatch(ref -> isIn(objects, ref)));
  }

  private static boolean isIn(Map<Ref, ?> objects, Ref ref) {
    return objects.containsKey(ref) || objects.containsKey(UnreadableObject.standInFor(ref));
  }

  void adopt(SharedState shared) {
    shared.guards().forEach(each -> known.add(Ref.parse(each)));
    shared.lostGuards().forEach(each -> lost.add(Ref.parse(each)));
  }

  void look() {
    Set<Ref> present = service.fleet().read(LostGuards::present);
    for (Ref ref : present) {
      lost.remove(ref);
      missingSince.remove(ref);
      if (service.facts().isWatched(ref.kind())
          && !service.fleet().rules().policies().objects().containsKey(ref)) {
        known.add(ref);
      } else {
        known.remove(ref);
      }
    }
    known.stream()
        .filter(ref -> !present.contains(ref) && !lost.contains(ref))
        .toList()
        .forEach(this::judge);
  }

  private static Set<Ref> present(Evaluation evaluation) {
    Set<Ref> present = new HashSet<>();
    evaluation.facts().all(UnreadableObject.class).forEach(each -> present.add(each.object()));
    present.removeIf(ref -> !KINDS.contains(ref.kind()));
    evaluation.facts().all(EvictionGuard.class).forEach(each -> present.add(each.ref()));
    evaluation.facts().all(EvictionExemption.class).forEach(each -> present.add(each.ref()));
    return present;
  }

  private void judge(Ref gone) {
    if (System.nanoTime() - missingSince.computeIfAbsent(gone, first -> System.nanoTime())
        < DISCOVERY_DELAY.toNanos()) {
      return;
    }
    if (server.takesNew(ApiServer.kindOf(gone))) {
      known.remove(gone);
    } else {
      lost.add(gone);
    }
    missingSince.remove(gone);
  }

  void writeOff() {
    known.removeAll(lost);
    lost.clear();
  }

  List<String> known() {
    return known.stream().map(Ref::toString).sorted().toList();
  }

  List<String> lost() {
    return lost.stream().map(Ref::toString).sorted().toList();
  }

  /** Empty when none is lost. */
  String trouble() {
    return lost.isEmpty()
        ? ""
        : String.join(", ", lost())
            + " went with its CRD; create both again, or release all that it held by POST /v1/rules/reload?force=true";
  }
}
