package io.taintwise.cli.ask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.analysis.replay.Incident;
import io.taintwise.analysis.replay.Recording;
import io.taintwise.analysis.replay.Replay;
import io.taintwise.cli.Progress;
import io.taintwise.cli.Streams;
import io.taintwise.cli.Taintwise;
import io.taintwise.cli.options.OutputOption;
import io.taintwise.cli.options.RuleOptions;
import io.taintwise.cli.options.ServerOption;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.Formats;
import io.taintwise.report.Json;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.history.RecordingFile;
import io.taintwise.service.store.PrivateFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Run a service's history under other rules and policies, and list what they would have decided differently.",
    footer =
        "%nTIME is in RFC 3339, or a duration such as 2h for that long ago. The history is fetched and run here, so no rule crosses HTTP.")
public final class ReplayCommand implements Callable<Integer> {
  private final Streams streams;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Where to start. Default: the earliest time that is kept.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Where to end. Default: the present.")
  private @Nullable String until;

  @Option(
      names = "--new-rules",
      paramLabel = "DIR",
      description = "The rules to try. Default: those of --rules, which must be the service's.")
  private @Nullable Path newRules;

  @Option(
      names = "--new-policies",
      paramLabel = "DIR",
      description = "The policies to try. Default: those that the service had at each time.")
  private @Nullable Path newPolicies;

  @Option(
      names = "--max-evictions",
      paramLabel = "N",
      description = "Exit 1 if more evictions than this are added, or come sooner.")
  private long mostEvictions = Long.MAX_VALUE;

  @Option(
      names = "--save-test",
      paramLabel = "REFERENCE",
      description =
          "Write what happened to this workload or target as a rule test, in place of the differences.")
  private @Nullable Ref subject;

  @Mixin private OutputOption output = new OutputOption();
  @Mixin private ServerOption remote = new ServerOption();
  @Mixin private RuleOptions ruleOptions = new RuleOptions();

  public ReplayCommand(Streams streams) {
    this.streams = streams;
  }

  @Override
  public Integer call() {
    if (!remote.isGiven() || mostEvictions < 0) {
      throw Taintwise.misuse(
          remote.isGiven()
              ? "--max-evictions must not be negative"
              : "name the service with --server URL");
    }
    Map<String, List<String>> query =
        Map.of(
            "since",
            Stream.ofNullable(since).map(each -> time("--since", each)).toList(),
            "until",
            Stream.ofNullable(until).map(each -> time("--until", each)).toList());
    Sources local = ruleOptions.sourcesWith(newRules, newPolicies);
    try (RecordingFile recording = remote.fetch("/v1/history", query, RecordingFile::receive);
        Progress progress = new Progress(streams.err())) {
      Function<Recording.Revision, RuleSet> rules = rulesFor(recording, local);
      if (subject != null) {
        save(subject, Incident.save(recording, subject, rules, progress.bar("Replaying")));
        return 0;
      }
      Replay replay =
          Replay.of(recording, recording.header().outcomes(), rules, progress.bar("Replaying"));
      output.write(streams, replay, replay::print);
      if (replay.summary().evictionsAdded() <= mostEvictions) {
        return 0;
      }
      streams
          .err()
          .println(
              "the change adds "
                  + replay.summary().evictionsAdded()
                  + " eviction(s), and --max-evictions is "
                  + mostEvictions);
      return Taintwise.GATE_FAILED;
    }
  }

  private static String time(String flag, String text) {
    return Taintwise.parsed(
            flag,
            () ->
                text.contains("T") ? Times.instant(text) : Instant.now().minus(Formats.span(text)))
        .toString();
  }

  private Function<Recording.Revision, RuleSet> rulesFor(RecordingFile recording, Sources local) {
    List<String> digests =
        recording.revisions().stream().map(Recording.Revision::rulesDigest).distinct().toList();
    if (newRules == null && !digests.contains(Recording.Revision.digestOfRules(local))) {
      throw Taintwise.misuse(
          "the service had other rules at that time than those here, and rules never cross HTTP; give --rules the rules that it had, or --new-rules the ones to try");
    }
    if (digests.size() > 1) {
      streams.warn(
          List.of(
              "the service's rules changed in this time, while the same ones are tried throughout"));
    }
    if (!recording.header().release().equals(BuiltIn.version())) {
      streams.warn(
          List.of(
              "the service runs release "
                  + recording.header().release()
                  + ", so the built-in rules may differ too"));
    }
    Map<Sources, RuleSet> loaded = new HashMap<>();
    return revision ->
        loaded.computeIfAbsent(
            newPolicies != null
                ? local
                : new Sources(local.builtIn(), local.rules(), revision.sources().policies()),
            newPolicies != null
                ? RuleOptions.rulebook()::load
                : RuleOptions.rulebook()::loadStored);
  }

  private void save(Ref ref, Incident.Saved saved) {
    Path file = Path.of(ref.name().replaceAll("[^\\w.-]|^[.-]", "_") + ".test.yaml");
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Json.yaml(text, saved.test());
    try {
      Files.write(PrivateFiles.createFile(file), text.toByteArray());
    } catch (IOException fault) {
      throw Taintwise.misuse(
          file
              + (Files.exists(file)
                  ? " is there already; move it away"
                  : " cannot be written: " + fault.getMessage()));
    }
    streams.print(out -> out.print(text.toString(UTF_8)));
    streams
        .err()
        .println(
            "wrote "
                + file
                + "; run it with `taintwise test "
                + file
                + (newRules == null ? "" : " --rules " + newRules)
                + "`");
    if (!saved.faithful()) {
      streams.warn(
          List.of(
              "in this test "
                  + ref
                  + " fares otherwise than it did, since that rests on many objects, on a policy that was edited, or on a time before --since"));
    }
  }
}
