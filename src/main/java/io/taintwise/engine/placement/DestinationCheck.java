package io.taintwise.engine.placement;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.taintwise.engine.WorkingMemory;
import io.taintwise.engine.drools.RuleSession;
import io.taintwise.engine.memory.Promise;
import io.taintwise.fact.object.Binding;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.object.Workload;
import io.taintwise.fact.outcome.Eviction;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.scheduling.BindingToPlace;
import io.taintwise.fact.scheduling.DestinationWanted;
import io.taintwise.fact.scheduling.Leaving;
import io.taintwise.fact.scheduling.NoDestination;
import io.taintwise.fact.scheduling.PodToPlace;
import io.taintwise.fact.scheduling.Purpose;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells the rules whether an evicted workload would have somewhere to go, when they ask with a
 * {@link DestinationWanted}. Evictions compete for room, which Drools' truth maintenance cannot
 * count.
 */
public final class DestinationCheck implements RuleSession.Observer {
  private static final Comparator<Eviction> EARLIEST =
      comparing(Eviction::at, nullsFirst(Comparator.<Instant>naturalOrder()))
          .thenComparing(each -> each.workload().ref());

  private final WorkingMemory working;
  private final Scheduler scheduler;
  private final Set<DestinationWanted> wanted = new HashSet<>();
  private List<Object> misfits = List.of();
  private List<Object> homeless = List.of();
  private List<Warning> caveats = List.of();
  private Set<Promise> promises = Set.of();
  private boolean outdated;

  public DestinationCheck(WorkingMemory working, Scheduler scheduler) {
    this.working = working;
    this.scheduler = scheduler;
  }

  @Override
  public void changed(Object fact, boolean present) {
    outdated = true;
    if (fact instanceof DestinationWanted question) {
      if (present) {
        wanted.add(question);
      } else {
        wanted.remove(question);
      }
    }
  }

  /**
   * What was not checked for single guarded workloads. What a hand-written input lacks as a whole
   * is left to where and plan, since it would fail {@code eval --strict}.
   */
  public List<Warning> caveats() {
    return caveats;
  }

  /** States the answers, and fires the rules that match them. */
  public void update(List<Promise> standing) {
    outdated |= !promises.equals(Set.copyOf(standing));
    promises = Set.copyOf(standing);
    if (!outdated
        || (wanted.isEmpty() && misfits.isEmpty() && homeless.isEmpty() && caveats.isEmpty())) {
      return;
    }
    RuleSession session = working.session();
    List<Object> unfit = misfits();
    session.replace(misfits, unfit);
    misfits = unfit;
    // The holds that follow from the last answers must not pass for other reasons to stay.
    homeless.forEach(session::retract);
    session.fire();
    homeless = homeless();
    homeless.forEach(session::state);
    session.fire();
    outdated = false;
  }

  /** Each pod is judged alone: it frees no room and takes none. */
  private List<Object> misfits() {
    Map<DestinationWanted, Request> requests = new HashMap<>();
    for (DestinationWanted each : wanted) {
      if (each.purpose() == Purpose.NODE_FIT && each.eviction().workload() instanceof Pod pod) {
        requests.put(
            each,
            new Request(
                pod.ref(),
                PodToPlace.of(pod, null, Purpose.NODE_FIT),
                Set.of(each.eviction().target()),
                each.among()));
      }
    }
    if (requests.isEmpty()) {
      return List.of();
    }
    try (PlacementTrial trial = scheduler.open(requests.values())) {
      return requests.entrySet().stream()
          .filter(each -> !trial.fits(each.getValue()))
          .<Object>map(
              each ->
                  new NoDestination(
                      each.getKey().eviction(), Purpose.NODE_FIT, "no other node fits"))
          .toList();
    }
  }

  private List<Object> homeless() {
    Map<Eviction, DestinationWanted> guarded =
        wanted.stream()
            .filter(
                each -> each.purpose() != Purpose.NODE_FIT && working.isUnopposed(each.eviction()))
            .collect(
                toMap(
                    DestinationWanted::eviction,
                    each -> each,
                    (one, other) -> one.among() != null ? one : other));
    caveats = List.of();
    if (guarded.isEmpty()) {
      return List.of();
    }
    Map<Workload, List<Eviction>> going = new LinkedHashMap<>();
    working.session().facts(Eviction.class).stream()
        .filter(each -> isPlaceable(each.workload()) && working.isUnopposed(each))
        .sorted(EARLIEST)
        .forEach(
            each -> going.computeIfAbsent(each.workload(), first -> new ArrayList<>()).add(each));
    Departures departures =
        scheduler.departures(
            going.values().stream()
                .flatMap(List::stream)
                .map(each -> new Leaving(each.workload(), each.target()))
                .toList());
    // Replacements that are on their way, and evictions that no guard can stop, take room first.
    IncomingWorkloads first = new IncomingWorkloads(working, promises, going.keySet());
    Map<Workload, Request> asking = new LinkedHashMap<>();
    going.forEach(
        (workload, evictions) -> {
          DestinationWanted question =
              evictions.stream()
                  .map(guarded::get)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse(null);
          Set<Ref> from = evictions.stream().map(Eviction::target).collect(toSet());
          Purpose purpose = question == null ? Purpose.SCHEDULING : Purpose.DESTINATION;
          Request request =
              new Request(
                  workload.ref(),
                  workload instanceof Pod pod
                      ? departures.replacement(pod, purpose)
                      : BindingToPlace.of((Binding) workload, from, purpose),
                  from,
                  question == null ? null : question.among());
          if (question != null) {
            asking.put(workload, request);
          } else if (!departures.unreplaced().containsKey(workload.ref())) {
            first.add(request);
          }
        });
    List<Object> answers = new ArrayList<>();
    refused(going.keySet(), departures, first, asking)
        .forEach(
            (workload, message) ->
                going.getOrDefault(workload, List.of()).stream()
                    .filter(guarded::containsKey)
                    .forEach(
                        each ->
                            answers.add(new NoDestination(each, Purpose.DESTINATION, message))));
    return answers;
  }

  /**
   * One that has nowhere to go stays where it is, which changes the counts for the others, so they
   * are tried again.
   */
  private Map<Workload, String> refused(
      Set<Workload> going,
      Departures departures,
      IncomingWorkloads first,
      Map<Workload, Request> asking) {
    Map<Workload, String> refused = new HashMap<>();
    // An eviction that was due may be under way already, so no later one may take its room.
    Set<Ref> promised =
        promises.stream().filter(each -> !each.hasLeft()).map(Promise::workload).collect(toSet());
    Map<Boolean, List<Workload>> isPromised =
        asking.keySet().stream().collect(partitioningBy(each -> promised.contains(each.ref())));
    try (PlacementTrial trial =
        scheduler.open(Stream.concat(first.requests(), asking.values().stream()).toList())) {
      for (int before = -1; before < refused.size(); ) {
        before = refused.size();
        trial.reset();
        for (Workload each : going) {
          if (each instanceof Pod pod && !refused.containsKey(pod)) {
            trial.vacate(pod, departures.lingering().contains(pod.ref()));
          }
        }
        first.landIn(trial);
        for (boolean batch : List.of(true, false)) {
          List<Workload> left =
              requireNonNull(isPromised.get(batch)).stream()
                  .filter(each -> !refused.containsKey(each))
                  .toList();
          List<Landing> landings =
              trial.land(left.stream().map(each -> requireNonNull(asking.get(each))).toList());
          for (int index = 0; index < left.size(); index++) {
            if (landings.get(index).pending() > 0) {
              refused.put(left.get(index), landings.get(index).message() + first.note());
            }
          }
        }
      }
      caveats = trial.caveats().stream().filter(each -> !each.object().isEmpty()).toList();
    }
    return refused;
  }

  private static boolean isPlaceable(Workload workload) {
    return workload instanceof Pod || workload instanceof Binding;
  }
}
