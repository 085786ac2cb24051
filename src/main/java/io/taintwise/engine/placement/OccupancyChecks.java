package io.taintwise.engine.placement;

import io.taintwise.engine.placement.Constraints.Ruled;
import io.taintwise.fact.object.Pod;
import io.taintwise.fact.scheduling.HeedResidents;
import io.taintwise.fact.scheduling.KeepApart;
import io.taintwise.fact.scheduling.KeepTogether;
import io.taintwise.fact.scheduling.PortDemand;
import io.taintwise.fact.scheduling.SkewLimit;
import io.taintwise.fact.scheduling.ToPlace;
import io.taintwise.fact.value.HostPort;
import io.taintwise.fact.value.PodTerm;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.TopologySpread;
import io.taintwise.manifest.ManifestObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The checks that depend on who else has landed: ports, room, spread and pod affinity. */
final class OccupancyChecks {
  private final TargetTable nodes;
  private final Occupancy occupancy;
  private final NodeCapacities supplies;
  private final Map<Ref, ManifestObject> objects;
  private final NodeCache shortfalls;

  OccupancyChecks(
      TargetTable nodes,
      Occupancy occupancy,
      NodeCapacities supplies,
      Map<Ref, ManifestObject> objects) {
    this.nodes = nodes;
    this.occupancy = occupancy;
    this.supplies = supplies;
    this.objects = objects;
    shortfalls = supplies.cache(occupancy);
  }

  /**
   * Judges only the nodes in {@code open}. {@code tainted} gives those whose taints the pod does
   * not tolerate.
   */
  List<TargetCheck> of(
      Request request, Constraints constraints, BitSet open, Supplier<BitSet> tainted) {
    ToPlace pod = request.subject();
    List<TargetCheck> checks = new ArrayList<>();
    for (Ruled<PortDemand> each : constraints.of(PortDemand.class)) {
      HostPort port = each.fact().port();
      checks.add(
          new TargetCheck(
              each.rule(), each.fact().words(), occupancy.taken(port), node -> port + " is taken"));
    }
    constraints.needs().forEach(need -> checks.add(room(need, open)));
    constraints
        .of(SkewLimit.class)
        .forEach(each -> checks.add(skew(each.fact(), each.rule(), open, tainted)));
    constraints
        .of(KeepTogether.class)
        .forEach(each -> together(each.fact(), each.rule(), open, checks));
    for (Ruled<KeepApart> each : constraints.of(KeepApart.class)) {
      PodTerm term = each.fact().term();
      checks.add(
          new TargetCheck(
              each.rule(),
              each.fact().words(),
              each.fact().sameNodeOnly()
                  ? hostsOfOtherNames(term, request.workload().name())
                  : near(term, hostsOf(List.of(term)), open),
              node -> "there are " + term + " in its " + term.topologyKey()));
    }
    for (Ruled<HeedResidents> each : constraints.of(HeedResidents.class)) {
      occupancy.forEachRepelling(
          pod.namespace(),
          pod.labels(),
          (term, counts) -> {
            BitSet hosts = new BitSet();
            counts.forEach((node, count) -> hosts.set(node));
            checks.add(
                new TargetCheck(
                    each.rule(),
                    each.fact().words(),
                    near(term, hosts, open),
                    node -> "a pod in its " + term.topologyKey() + " keeps away " + term));
          });
    }
    return checks;
  }

  private TargetCheck room(Constraints.Need need, BitSet open) {
    long[] supply = supplies.of(need.resource());
    long[] used = occupancy.used(need.resource());
    long amount = need.amount();
    BitSet refused = (BitSet) open.clone();
    refused.and(
        shortfalls.positive(need, () -> node -> amount > supply[node] - used[node] ? 1 : 0));
    return new TargetCheck(
        need.rule(),
        need.words(),
        refused,
        node ->
            "asks "
                + Resources.written(amount)
                + ", and "
                + Resources.written(Math.max(0, supply[node] - used[node]))
                + " is free");
  }

  private TargetCheck skew(SkewLimit limit, String rule, BitSet open, Supplier<BitSet> tainted) {
    TopologySpread spread = limit.spread();
    PodTerm term = spread.term();
    TargetTable.Domains domains = nodes.domains(term.topologyKey());
    int[] domainOf = domains.of();
    BitSet counted = (BitSet) nodes.matching(limit.counted()).clone();
    counted.and(domains.labelled());
    limit.keys().forEach(key -> counted.and(nodes.domains(key).labelled()));
    if (spread.honorsTaints()) {
      counted.andNot(tainted.get());
    }
    long[] counts = new long[domains.names().size()];
    if (!term.selector().matchesEverything()) {
      occupancy
          .pods()
          .forEach(
              List.of(term),
              false,
              (node, count) -> {
                if (counted.get(node)) {
                  counts[domainOf[node]] += count;
                }
              });
    }
    int known = 0;
    int emptiest = -1;
    BitSet unseen = (BitSet) counted.clone();
    for (int node = unseen.nextSetBit(0); node >= 0; node = unseen.nextSetBit(node)) {
      int domain = domainOf[node];
      domains.removeFrom(unseen, domain);
      known++;
      emptiest = emptiest < 0 || counts[domain] < counts[emptiest] ? domain : emptiest;
    }
    boolean tooFew = known < Math.max(1, spread.minDomains());
    long least = tooFew ? 0 : counts[emptiest];
    long self = term.selector().matches(limit.subject().labels()) ? 1 : 0;
    BitSet refused = (BitSet) open.clone();
    for (int domain = 0; domain < counts.length; domain++) {
      if (counts[domain] + self - least <= spread.maxSkew()) {
        domains.removeFrom(refused, domain);
      }
    }
    String against =
        tooFew
            ? "0, as there are fewer domains than minDomains"
            : least + " in " + domains.names().get(emptiest);
    return new TargetCheck(
        rule,
        limit.words(),
        refused,
        node ->
            domainOf[node] < 0
                ? "it has no label " + term.topologyKey()
                : "its "
                    + term.topologyKey()
                    + " would have "
                    + (counts[domainOf[node]] + self)
                    + " against "
                    + against
                    + ", and maxSkew is "
                    + spread.maxSkew());
  }

  private void together(KeepTogether wanted, String rule, BitSet open, List<TargetCheck> checks) {
    List<PodTerm> terms = wanted.terms();
    BitSet hosts = terms.isEmpty() ? new BitSet() : hostsOf(terms);
    boolean isFirst =
        terms.stream()
                .noneMatch(term -> hosts.intersects(nodes.domains(term.topologyKey()).labelled()))
            && occupancy
                .pods()
                .matchesAll(terms, wanted.subject().namespace(), wanted.subject().labels());
    for (PodTerm term : terms) {
      BitSet labelled = nodes.domains(term.topologyKey()).labelled();
      checks.add(
          new TargetCheck(
              rule,
              wanted.words(),
              nodes.allBut(isFirst ? labelled : near(term, hosts, open)),
              node ->
                  labelled.get(node)
                      ? "there are no " + term + " in its " + term.topologyKey()
                      : "it has no label " + term.topologyKey()));
    }
  }

  private BitSet hostsOf(List<PodTerm> terms) {
    BitSet hosts = new BitSet();
    occupancy.pods().forEach(terms, true, (node, count) -> hosts.set(node));
    return hosts;
  }

  private BitSet hostsOfOtherNames(PodTerm term, String name) {
    NodeCounts counts = new NodeCounts();
    occupancy.pods().forEach(List.of(term), true, counts::add);
    for (String namespace : Set.copyOf(term.namespaces())) {
      ManifestObject namesake = objects.get(new Ref("Pod", namespace, name));
      if (namesake != null
          && namesake.fact() instanceof Pod pod
          && !pod.finished()
          && term.selector().matches(pod.labels())
          && nodes.numberOf(pod.node()) >= 0) {
        counts.add(nodes.numberOf(pod.node()), -1);
      }
    }
    BitSet hosts = new BitSet();
    counts.forEach((node, count) -> hosts.set(node));
    hosts.and(nodes.domains(term.topologyKey()).labelled());
    return hosts;
  }

  /** Those of the open nodes that share the term's domain with a host. */
  private BitSet near(PodTerm term, BitSet hosts, BitSet open) {
    TargetTable.Domains domains = nodes.domains(term.topologyKey());
    BitSet occupied = new BitSet();
    hosts.stream()
        .map(host -> domains.of()[host])
        .filter(domain -> domain >= 0)
        .forEach(occupied::set);
    BitSet near = new BitSet();
    occupied.stream().forEach(domain -> near.or(domains.members().get(domain)));
    near.and(open);
    return near;
  }
}
