package io.taintwise.analysis.drain;

import static io.taintwise.problem.Shell.comment;
import static io.taintwise.problem.Shell.name;
import static io.taintwise.problem.Shell.namespace;
import static io.taintwise.problem.Shell.quoted;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.object.Pod;
import io.taintwise.fact.value.Ref;
import io.taintwise.report.Terminal;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A {@link Drain} as a shell script. */
final class DrainScript {
  private static final String TIMEOUT = " --timeout=30m";
  private static final String STEP_LABEL = "taintwise/drain-step";

  private final PrintWriter out;
  private final Drain drain;
  private final String flags;
  private final Set<Ref> cordoned;

  DrainScript(PrintWriter out, Drain drain) {
    this.out = out;
    this.drain = drain;
    flags =
        " --ignore-daemonsets"
            + (drain.dataLost().isEmpty() ? "" : " --delete-emptydir-data")
            + TIMEOUT;
    cordoned = new HashSet<>(drain.cordoned());
  }

  void print() {
    out.println(comment(DrainReport.verdict(drain)));
    drain
        .blocked()
        .forEach(
            each ->
                out.println(
                    comment(
                        "Blocked, and left out: "
                            + each.target()
                            + ", by "
                            + each.workload()
                            + ": "
                            + each.reason())));
    drain
        .interrupted()
        .forEach(
            each -> out.println(comment("Interrupted: " + each.workload() + ": " + each.reason())));
    drain
        .dataLost()
        .forEach(
            each -> out.println(comment("Data lost: " + each.workload() + ": " + each.reason())));
    drain.warnings().forEach(each -> out.println(comment("Warning: " + each)));
    out.println("set -eu");
    for (int index = 0; index < drain.waves().size(); index++) {
      Drain.Wave wave = drain.waves().get(index);
      String note = DrainReport.note(wave);
      out.println();
      out.println(
          comment(
              "Wave "
                  + (index + 1)
                  + " of "
                  + drain.waves().size()
                  + (note.isEmpty() ? "" : ": " + note)));
      if (wave.targets().get(0).kind().equals("Node")) {
        cordon(wave, drain.waves().subList(index + 1, drain.waves().size()));
        drainNodes(wave);
      } else {
        wave.targets().forEach(cluster -> taint(cluster, ""));
      }
      // A binding counts as applied until Karmada has begun to move it.
      pause(wave);
      wave.awaited().forEach(this::await);
      if (drain.rolling()) {
        giveBack(wave);
      }
    }
  }

  /** Nodes of later waves are closed too, unless this wave needs their room. */
  private void cordon(Drain.Wave wave, List<Drain.Wave> later) {
    Set<Ref> needed =
        wave.landings().stream()
            .flatMap(each -> each.landing().targets().keySet().stream())
            .collect(toSet());
    List<Ref> ahead =
        later.stream()
            .flatMap(each -> each.targets().stream())
            .filter(each -> drain.cordonsAhead())
            .sorted()
            .toList();
    Stream.concat(wave.targets().stream(), ahead.stream().filter(each -> !needed.contains(each)))
        .filter(cordoned::add)
        .forEach(node -> out.println("kubectl cordon " + name(node)));
    ahead.stream().filter(needed::contains).forEach(this::uncordon);
  }

  private void uncordon(Ref node) {
    if (!drain.cordoned().contains(node) && cordoned.remove(node)) {
      out.println("kubectl uncordon " + name(node));
    }
  }

  /** kubectl drain picks pods only by label, so the pods of a step get one. */
  private void drainNodes(Drain.Wave wave) {
    Ref first = wave.targets().get(0);
    for (List<Drain.Mover> step : wave.steps().subList(0, Math.max(0, wave.steps().size() - 1))) {
      step.forEach(
          each ->
              out.println(
                  "kubectl label "
                      + pod(each, first)
                      + namespace(each.workload().ref())
                      + " "
                      + STEP_LABEL
                      + "=now --overwrite"));
      out.println("kubectl drain " + name(first) + flags + " --pod-selector=" + STEP_LABEL);
      pause(wave);
      Set<Ref> applications = step.stream().map(Drain.Mover::application).collect(toSet());
      wave.awaited().stream()
          .filter(each -> applications.contains(each.application()))
          .forEach(this::await);
    }
    wave.targets().forEach(node -> out.println("kubectl drain " + name(node) + flags));
  }

  /** Only a StatefulSet keeps a pod's name, so another replacement is looked up by its labels. */
  private static String pod(Drain.Mover mover, Ref node) {
    Pod pod = (Pod) mover.workload();
    if (!mover.moved() || pod.controllerKind().equals("StatefulSet")) {
      return "pod " + name(pod.ref());
    }
    String labels =
        Stream.concat(
                new TreeMap<>(pod.labels())
                    .entrySet().stream().map(each -> each.getKey() + "=" + each.getValue()),
                Stream.of("!" + STEP_LABEL))
            .collect(joining(","));
    return "\"$(kubectl get pod"
        + namespace(pod.ref())
        + " -l "
        + quoted(labels)
        + " --field-selector "
        + quoted("spec.nodeName=" + node.name())
        + " -o name | head -n 1)\"";
  }

  private void pause(Drain.Wave wave) {
    if (wave.pause() != null) {
      out.println("sleep " + wave.pause().length().toSeconds());
    }
  }

  private void await(Drain.Awaited awaited) {
    Ref ref = awaited.application();
    String object =
        quoted(ref.kind().toLowerCase(Locale.ROOT) + "/" + ref.name()) + namespace(ref) + TIMEOUT;
    out.println(
        switch (ref.kind()) {
          case "Deployment" -> "kubectl rollout status " + object;
          case "StatefulSet", "ReplicaSet", "ReplicationController" ->
              "kubectl wait --for=jsonpath='{.status.readyReplicas}'="
                  + awaited.ready()
                  + " "
                  + object;
          case "ResourceBinding", "ClusterResourceBinding" ->
              "kubectl wait --for=condition=FullyApplied " + object;
          default ->
              comment(
                  "Wait until "
                      + ref
                      + " has "
                      + awaited.ready()
                      + " Ready pod(s) again. No command here does that.");
        });
  }

  private void giveBack(Drain.Wave wave) {
    out.println(
        comment("Do the work on " + Terminal.some(wave.targets(), Integer.MAX_VALUE) + " here."));
    for (Ref target : wave.targets()) {
      if (target.kind().equals("Node")) {
        uncordon(target);
      } else {
        taint(target, "-");
      }
    }
  }

  private void taint(Ref cluster, String suffix) {
    out.println(
        "kubectl karmada taint clusters "
            + name(cluster)
            + " "
            + quoted(Drain.CLUSTER_TAINT + suffix));
  }
}
