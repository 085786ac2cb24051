package io.taintwise.cli.serve;

import io.taintwise.cli.Taintwise;
import io.taintwise.fact.value.Ref;
import io.taintwise.kube.enforce.EnforceMode;
import io.taintwise.kube.enforce.Enforcer.Mandate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** What the service may carry out on its API server. */
final class EnforceOptions {
  private static final String NAME = "[a-z0-9]([a-z0-9.-]*[a-z0-9])?";

  @Option(
      names = "--enforce",
      paramLabel = "WHAT",
      split = ",",
      description =
          "Carry these out on the API server: taints, policy-evictions, deschedule, karmada-evictions, condition-taints, pod-evictions. Default: nothing.")
  private List<EnforceMode> duties = new ArrayList<>();

  @Option(
      names = "--eviction-rate",
      paramLabel = "N",
      description = "The most evictions to carry out in a second. Default: 2.")
  private double evictionRate = 2;

  @Option(
      names = "--lease",
      paramLabel = "[NAMESPACE/]NAME",
      description =
          "The Lease by which replicas elect their leader. Default: taintwise, in the credentials' namespace.")
  private String lease = "taintwise";

  List<String> names() {
    return duties.stream().distinct().sorted().map(EnforceMode::toString).toList();
  }

  /** Empty when nothing is to be carried out. */
  Optional<Mandate> mandate() {
    if (!(evictionRate >= 0.001 && evictionRate <= 1000)) {
      throw Taintwise.misuse("--eviction-rate must be from 0.001 to 1000");
    }
    if (!lease.matches("(" + NAME + "/)?" + NAME)) {
      throw Taintwise.misuse("--lease must be NAME or NAMESPACE/NAME, in lower case");
    }
    Duration pause = Duration.ofMillis(Math.round(1000 / evictionRate));
    return duties.isEmpty()
        ? Optional.empty()
        : Optional.of(new Mandate(EnumSet.copyOf(duties), pause, Ref.parse("Lease/" + lease)));
  }
}
