package io.taintwise.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.taintwise.engine.Evaluation;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.manifest.CompleteInput;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.report.ResultJson;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.service.DemoFleet;
import io.taintwise.service.Log;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * Evaluates samples for a while, so that the JVM has compiled that path before the first client
 * comes.
 */
final class WarmUp {
  /** The nodes' sample is much the larger one. */
  private static final int CLUSTERS_FOR_EACH_NODE_RUN = 40;

  private WarmUp() {}

  /** Ends early once a client has come, since it would compete with that for a core. */
  static void run(RuleSet rules, Duration length, BooleanSupplier clientCame) {
    long end = System.nanoTime() + length.toNanos();
    byte[] clusters = asJson(DemoFleet.clusterSample());
    byte[] nodes = asJson(DemoFleet.nodeSample());
    for (long count = 0; System.nanoTime() - end < 0 && !clientCame.getAsBoolean(); count++) {
      byte[] body = count % CLUSTERS_FOR_EACH_NODE_RUN == 0 ? nodes : clusters;
      try {
        Input input =
            CompleteInput.finish(
                new ManifestReader(rules.paths()).read("a sample", new ByteArrayInputStream(body)),
                rules::settings);
        byte[] unused =
            Json.bytes(
                ResultJson.of(
                    Evaluation.once(rules, input, RunOptions.oneShot(false), Instant.now())));
      } catch (Refusal refused) {
        Log.warn(
            "the warm-up ends early, since the rules fail on its samples: "
                + refused.problems().get(0));
        return;
      }
    }
  }

  private static byte[] asJson(String yaml) {
    return Documents.whole("a sample", yaml.getBytes(UTF_8)).stream()
        .map(each -> new String(each.json(), UTF_8))
        .collect(joining(",", "{\"apiVersion\":\"v1\",\"items\":[", "],\"kind\":\"List\"}"))
        .getBytes(UTF_8);
  }
}
