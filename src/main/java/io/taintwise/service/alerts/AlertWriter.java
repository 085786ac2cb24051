package io.taintwise.service.alerts;

import static java.util.Comparator.comparing;

import io.taintwise.fact.object.Condition;
import io.taintwise.fact.object.TargetAlert;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Times;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Refusal;
import io.taintwise.report.WarningJson;
import io.taintwise.service.Log;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.state.Transaction;
import io.taintwise.service.store.RequestSpool;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Stores the alerts of Alertmanager's webhook body as {@link TargetAlert}s. */
public final class AlertWriter {
  /**
   * Which labels name a target, and how long a firing alert counts.
   *
   * @param timeout after the last notice
   */
  public record Options(String nodeLabel, String clusterLabel, Duration timeout) {
    public static final Options USUAL = new Options("node", "cluster", Duration.ofHours(24));
  }

  /** What a request came to. Each alert that changed nothing has a warning. */
  @Schema(name = "AlertReceipt")
  public record Receipt(int accepted, int ignored, List<WarningJson> warnings) {}

  private record Notice(Map<String, String> labels, boolean firing, @Nullable Instant since) {}

  private record Miss(String message, Instant at) {}

  private static final Duration MISS_SHOWN_FOR = Duration.ofHours(1);

  private final Fleet fleet;
  private final Readers readers;
  private final Options options;
  private final AtomicLong ignored = new AtomicLong();
  private volatile @Nullable Miss miss;

  public AlertWriter(Fleet fleet, Readers readers, Options options) {
    this.fleet = fleet;
    this.readers = readers;
    this.options = options;
  }

  /** How many alerts have changed nothing so far. */
  public long ignored() {
    return ignored.get();
  }

  /** The last firing alert that named a target and changed nothing, if that was recent. */
  public Optional<String> lastMiss() {
    return Optional.ofNullable(miss)
        .filter(each -> fleet.now().isBefore(each.at().plus(MISS_SHOWN_FOR)))
        .map(Miss::message);
  }

  public Receipt submit(String source, InputStream body) {
    FieldProblems findings = new FieldProblems(source);
    Field root = Field.root(Documents.one(source, body), findings);
    List<Notice> notices = root.get("alerts").required().each(AlertWriter::notice);
    long cut = root.get("truncatedAlerts").countOr(0);
    if (!findings.errors().isEmpty()) {
      throw new Refusal(Refusal.Cause.INVALID, findings.errors());
    }
    List<Warning> warnings = new ArrayList<>();
    try (RequestSpool spool = fleet.store().spool()) {
      fleet.write(
          transaction ->
              notices.forEach(each -> store(each, transaction, spool).ifPresent(warnings::add)));
    }
    int passedOver = warnings.size();
    ignored.addAndGet(passedOver);
    if (cut > 0) {
      warnings.add(
          Warning.aboutInput(
              "Alertmanager left out " + cut + " alert(s); set its max_alerts to 0"));
    }
    // Alertmanager does not show an answer.
    warnings.stream().limit(10).forEach(each -> Log.warn(each.toString()));
    return new Receipt(notices.size() - passedOver, passedOver, WarningJson.all(warnings));
  }

  private static Notice notice(Field alert) {
    boolean firing =
        alert.get("status").required().oneOf(List.of("firing", "resolved")).equals("firing");
    alert.get("labels").get("alertname").required();
    // Go writes a time that is not set as the year 1.
    Field time = alert.get(firing ? "startsAt" : "endsAt");
    return new Notice(
        alert.get("labels").textMap(),
        firing,
        time.text().startsWith("0001") ? null : time.parsed(Times::instant));
  }

  /** Returns why it is passed over, if it is. */
  private Optional<Warning> store(Notice notice, Transaction transaction, RequestSpool spool) {
    String type = notice.labels().getOrDefault("alertname", "");
    Ref target = targetOf(notice.labels());
    ManifestObject object = target == null ? null : transaction.objects().get(target);
    String name = Text.digest(notice.labels().toString(), 16);
    String obstacle =
        target == null
            ? "has neither the label " + options.nodeLabel() + " nor " + options.clusterLabel()
            // One that is held must still be able to end.
            : object == null && !transaction.objects().containsKey(new Ref("TargetAlert", "", name))
                ? "is about " + target + ", which is not among the facts"
                : type.isEmpty()
                        || type.equals("Ready")
                        || (object != null
                            && object.facts(Condition.class).stream()
                                .anyMatch(each -> each.type().equals(type)))
                    ? "has the name of a condition that " + target + " reports itself"
                    : "";
    if (!obstacle.isEmpty()) {
      String message = "the alert " + type + " changes nothing, since it " + obstacle;
      if (target != null && notice.firing()) {
        miss = new Miss(message, transaction.now());
      }
      return Optional.of(Warning.aboutInput(message));
    }
    Instant now = transaction.now();
    ManifestObject held = transaction.objects().get(new Ref("TargetAlert", "", name));
    Instant since =
        held != null
                && held.fact() instanceof TargetAlert was
                && was.firing() == notice.firing()
                && now.isBefore(was.expires())
            ? was.since()
            : Times.earlier(now, notice.since()).truncatedTo(ChronoUnit.SECONDS);
    byte[] json =
        Value.of(
                Map.of(
                    "apiVersion",
                    "taintwise/v1alpha1",
                    "kind",
                    "TargetAlert",
                    "metadata",
                    Map.of("name", name),
                    "spec",
                    Map.of(
                        "target", String.valueOf(target),
                        "type", type,
                        "firing", notice.firing(),
                        "since", since.toString(),
                        "expires", now.plus(options.timeout()).toString(),
                        "labels", notice.labels())),
                0)
            .json();
    ManifestObject alert =
        readers.open().read("alert " + type, json).finish().objects().values().iterator().next();
    spool.put(alert.ref(), json);
    transaction.put(alert, spool);
    return Optional.empty();
  }

  /** An alert about a node often names its cluster too, and must not taint that. */
  private @Nullable Ref targetOf(Map<String, String> labels) {
    String node = labels.getOrDefault(options.nodeLabel(), "");
    String cluster = labels.getOrDefault(options.clusterLabel(), "");
    // Prometheus' instance label ends in a port.
    return !node.isEmpty()
        ? Ref.node(node.replaceFirst(":[0-9]+$", ""))
        : !cluster.isEmpty() ? Ref.cluster(cluster) : null;
  }

  /**
   * Drops the expired alerts that say nothing any more: their target is gone, or a later one of
   * that name is resolved too.
   */
  public void tidy() {
    Instant now = fleet.now();
    if (!fleet.readObjects(objects -> spent(objects, now)).isEmpty()) {
      fleet.write(
          transaction ->
              spent(transaction.objects(), now).forEach(ref -> transaction.remove(ref, true)));
    }
  }

  private static List<Ref> spent(Map<Ref, ManifestObject> objects, Instant now) {
    Set<List<Object>> resolved = new HashSet<>();
    return objects.values().stream()
        .map(ManifestObject::fact)
        .filter(TargetAlert.class::isInstance)
        .map(TargetAlert.class::cast)
        .sorted(comparing(TargetAlert::since).thenComparing(TargetAlert::ref).reversed())
        .filter(
            each ->
                (!each.firing() && !resolved.add(List.of(each.target(), each.type())))
                    || !objects.containsKey(each.target()))
        .filter(each -> !now.isBefore(each.expires()))
        .map(TargetAlert::ref)
        .toList();
  }
}
