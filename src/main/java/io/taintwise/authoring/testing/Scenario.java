package io.taintwise.authoring.testing;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.authoring.TargetEdit;
import io.taintwise.engine.Evaluation;
import io.taintwise.engine.Memory;
import io.taintwise.engine.Mode;
import io.taintwise.fact.Ref;
import io.taintwise.fact.RunOptions;
import io.taintwise.fact.Settings;
import io.taintwise.fact.Target;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Findings;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one test: its objects and steps on a simulated clock, as the standing service would see
 * them.
 */
final class Scenario {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Ref SETTINGS = new Ref("Settings", "", "");

  /** An author's rule may wake at any second. Past this, only the known deadlines are visited. */
  private static final Duration LONGEST_TICKED = Duration.ofHours(6);

  private final Field test;
  private final Path file;
  private final Findings findings;
  private final Instant start;
  private final Set<String> known = new HashSet<>();

  Scenario(Field test, Path file, Findings findings) {
    this.test = test.only("name", "start", "options", "given", "steps");
    this.file = file;
    this.findings = findings;
    start = requireNonNullElse(test.get("start").parsed(Formats::instant), START);
  }

  /** Reports each failure to the findings, and returns the rules that fired. */
  Set<String> run(Function<Settings, RuleSet> rulesFor) {
    test.repeatedKeys(key -> key.error("is given twice"));
    Map<Ref, ManifestObject> given =
        new LinkedHashMap<>(read(test.get("given"), new ManifestReader().allowingSettings()));
    ManifestObject settings = given.remove(SETTINGS);
    List<Field> steps = test.get("steps").items();
    if (steps.stream().allMatch(step -> step.get("expect").entries().isEmpty())) {
      test.get("steps").error("needs a step that expects something");
    }
    RunOptions options =
        options(
            test.get("options")
                .only("once", "partial", "descheduleInterval", "maxFactAge", "enforce"));
    boolean once = test.get("options").get("once").flag();
    if (once && steps.size() > 1) {
      test.get("steps").error("with once, a test has a single step");
    }
    if (!findings.errors().isEmpty()) {
      return Set.of();
    }
    RuleSet rules =
        rulesFor.apply(settings == null ? Settings.DEFAULTS : (Settings) settings.fact());
    try (Evaluation evaluation =
        new Evaluation(
            rules,
            once ? RunOptions.oneShot(options.partial()) : options,
            once ? Mode.ONCE : Mode.STANDING,
            Memory.empty(),
            List.of())) {
      given.values().forEach(object -> submit(evaluation, object, start));
      evaluation.decide(start);
      Expectations expectations = new Expectations(evaluation, start, known);
      for (int index = 0; index < steps.size() && findings.errors().isEmpty(); index++) {
        Field step =
            steps
                .get(index)
                .only("at", "apply", "delete", "taint", "untaint", "condition", "expect");
        change(evaluation, step, approach(evaluation, step.get("at"), expectations));
        if (findings.errors().isEmpty()) {
          expectations.check(step.get("expect"));
        }
      }
      return evaluation.firedRules();
    }
  }

  private static RunOptions options(Field options) {
    return new RunOptions(
        options.get("partial").flag(),
        requireNonNullElse(
            options.get("descheduleInterval").parsed(Formats::period), Duration.ofMinutes(5)),
        options.get("maxFactAge").parsed(Formats::period),
        options.get("enforce").texts());
  }

  /** A duration from the start, or a time. */
  static @Nullable Instant time(Field field, Instant start) {
    if (field.is(Token.NUMBER) && field.scalar().equals("0")) {
      return start;
    }
    return field.parsed(
        text -> text.contains("T") ? Formats.instant(text) : start.plus(Formats.delay(text)));
  }

  /** Lets the time before a step pass, stopping wherever the service would have acted by itself. */
  private Instant approach(Evaluation evaluation, Field at, Expectations expectations) {
    Instant goal = requireNonNullElse(time(at, start), evaluation.now());
    if (goal.isBefore(evaluation.now())) {
      at.error("lies before the step above it");
    }
    RuleSet rules = evaluation.rules();
    boolean ticks =
        Duration.between(evaluation.now(), goal).compareTo(LONGEST_TICKED) <= 0
            && rules.authorsRules().stream()
                .anyMatch(name -> requireNonNull(rules.rules().get(name)).body().contains("Clock"));
    while (true) {
      Instant now = evaluation.now();
      if (now.isBefore(goal)) {
        expectations.noteWhatIsDue();
      }
      Instant next =
          ticks
              ? now.plusSeconds(1)
              : evaluation
                  .decisions()
                  .flatMap(each -> Stream.of(each.at(), each.until()))
                  .filter(each -> each != null && each.isAfter(now))
                  .min(naturalOrder())
                  .orElse(goal);
      if (!next.isBefore(goal)) {
        return goal;
      }
      evaluation.decide(next);
    }
  }

  private void change(Evaluation evaluation, Field step, Instant now) {
    read(step.get("apply"), new ManifestReader())
        .values()
        .forEach(object -> submit(evaluation, object, now));
    for (Field entry : step.get("delete").items()) {
      Ref ref = entry.required().parsed(Ref::parse);
      if (ref != null && evaluation.objects().containsKey(ref)) {
        evaluation.remove(ref);
      } else {
        entry.error("there is no such object");
      }
    }
    edit(evaluation, step.get("untaint"), TargetEdit::untaint, now);
    edit(evaluation, step.get("taint"), TargetEdit::taint, now);
    edit(evaluation, step.get("condition"), TargetEdit::condition, now);
    evaluation.decide(now);
  }

  private void edit(
      Evaluation evaluation,
      Field edits,
      BiFunction<String, String, TargetEdit> kind,
      Instant now) {
    for (Field targets : edits.entries()) {
      for (Field change : targets.is(Token.LIST) ? targets.items() : List.of(targets)) {
        TargetEdit edit = change.required().parsed(text -> kind.apply(targets.key(), text));
        try {
          if (edit != null) {
            edit.requireTaintIn(evaluation.objects().values(), target -> Stream.empty());
            edit.applyTo(evaluation.objects().values(), now)
                .forEach(object -> submit(evaluation, object, now));
          }
        } catch (Refusal noTarget) {
          change.error(String.valueOf(noTarget.getMessage()));
        }
      }
    }
  }

  private void submit(Evaluation evaluation, ManifestObject object, Instant now) {
    known.add(object.ref().toString());
    evaluation.put(object);
    if (object.fact() instanceof Target) {
      evaluation.heard(object.ref(), now);
    }
  }

  private Map<Ref, ManifestObject> read(Field list, ManifestReader reader) {
    for (Field entry : list.items()) {
      if (entry.is(Token.MAP)) {
        reader.read(file.toString(), requireNonNull(entry.value()));
      } else {
        reader.read(file.resolveSibling(entry.required().text()));
      }
    }
    return reader.finish().objects();
  }
}
