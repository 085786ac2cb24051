package io.taintwise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.authoring.init.StarterFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Runs each command once on samples, so that the launcher can see which classes to archive for a
 * quick start.
 */
final class ClassListRun {
  /** Not a command for users, so it is in no help text. */
  static final String COMMAND = "--rehearse";

  private static final String FLEET =
      """
      {"apiVersion":"v1","kind":"Node","metadata":{"name":"a","labels":{"taintwise/managed":"true"}},"spec":{"taints":[{"key":"k","effect":"NoExecute","timeAdded":"2026-01-01T00:00:00Z"}]},"status":{"conditions":[{"type":"Ready","status":"False"}],"allocatable":{"cpu":"1"}}}
      {"apiVersion":"v1","kind":"Pod","metadata":{"name":"p"},"spec":{"nodeName":"a","tolerations":[{"operator":"Exists","effect":"NoExecute","tolerationSeconds":1}]}}
      {"apiVersion":"cluster.karmada.io/v1alpha1","kind":"Cluster","metadata":{"name":"c"}}
      {"apiVersion":"work.karmada.io/v1alpha2","kind":"ResourceBinding","metadata":{"name":"b"},"spec":{"clusters":[{"name":"c"}]}}
      """;

  private ClassListRun() {}

  static void run() {
    try {
      Path folder = Files.createTempDirectory("taintwise");
      String layer =
          " --rules " + folder.resolve("rules") + " --policies " + folder.resolve("policies");
      StarterFiles.write(folder, List.of(), List.of());
      Path fleet = Files.writeString(folder.resolve("fleet.json"), FLEET);
      for (String command :
          List.of(
              "eval " + fleet,
              "test" + layer,
              "check" + layer,
              "eval - --partial" + layer,
              "eval - -o json",
              "why Pod/default/p - --partial",
              "plan - --taint Cluster/c=k:NoExecute")) {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Taintwise.run(
            new Streams(
                new ByteArrayInputStream(FLEET.getBytes(UTF_8)),
                nowhere,
                new PrintStream(nowhere, false, UTF_8)),
            command.split(" ", -1));
      }
      ClassListService.startAndStop(folder);
      FileUtils.deleteQuietly(folder.toFile());
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
