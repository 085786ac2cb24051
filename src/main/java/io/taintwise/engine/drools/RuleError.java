package io.taintwise.engine.drools;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.taintwise.fact.object.Labelled;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.scheduling.ToPlace;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Problem;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.compile.monitor.RuleMonitor;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A rule that threw, in words.
 *
 * @param message where, on which objects and values, and what was thrown
 * @param about the objects that the failing code was looking at
 * @param held the workloads and targets whose decisions are in doubt
 * @param pinned false when the doubt cannot be narrowed down to those
 */
public record RuleError(
    RuleInfo rule, String message, List<Ref> about, List<Ref> held, boolean pinned)
    implements Comparable<RuleError> {
  private static final Pattern KEY =
      Pattern.compile("(label|annotation)s(?:\\(\\))?\\s*(?:\\[|\\.get\\w*\\()\\s*\"([^\"]+)\"");
  private static final List<String> ABOUT_ONE_EVICTION =
      List.of("Eviction", "Keep", "Hold", "Cap", "CapRank", "Warning");
  private static final int LONGEST_VALUE = 200;

  /**
   * {@code contained} tells the rules whose conclusions stay with the objects that they matched.
   */
  static RuleError of(RuleMonitor.Failure failure, Predicate<RuleInfo> contained) {
    RuleInfo rule = failure.rule();
    Subjects suspects = Subjects.of(failure.suspects());
    List<Ref> about =
        suspects.objects().keySet().stream().filter(ref -> suspects.labelled(ref) != null).toList();
    about = about.isEmpty() ? List.copyOf(suspects.objects().keySet()) : about;
    String objects =
        about.stream()
            .map(ref -> ref + valuesRead(rule, suspects.labelled(ref)))
            .collect(joining(" and "));
    List<Ref> held =
        failure.atStake() == null ? List.of() : held(rule, Subjects.of(failure.atStake()));
    return new RuleError(
        rule,
        "failed in `"
            + failure.where()
            + "`"
            + (objects.isEmpty() ? "" : " on " + objects)
            + ": "
            + describe(failure.cause()),
        about,
        held,
        failure.atStake() == null
            || (!held.isEmpty() && !isAboutPlacement(failure.atStake()) && contained.test(rule)));
  }

  /** No hold makes up for a missing filter: a target would pass for a destination. */
  private static boolean isAboutPlacement(List<Object> facts) {
    return facts.stream().anyMatch(ToPlace.class::isInstance);
  }

  /** Any other conclusion may reach the workload's neighbours, so then its target is held too. */
  private static List<Ref> held(RuleInfo rule, Subjects atStake) {
    boolean staysWithWorkload =
        !atStake.workloads().isEmpty()
            && ABOUT_ONE_EVICTION.stream().anyMatch(rule::mentionsInThen)
            && Stream.of("TaintWish", "TaintHold").noneMatch(rule::mentionsInThen);
    return staysWithWorkload
        ? atStake.workloads()
        : Stream.concat(atStake.workloads().stream(), atStake.targets().stream()).toList();
  }

  /** The object's labels and annotations that the rule names. */
  private static String valuesRead(RuleInfo rule, @Nullable Labelled object) {
    String values =
        object == null
            ? ""
            : KEY.matcher(rule.body())
                .results()
                .map(
                    found -> {
                      String value =
                          (found.group(1).equals("label") ? object.labels() : object.annotations())
                              .get(found.group(2));
                      return value == null
                          ? "no " + found.group(1) + " " + found.group(2)
                          : found.group(1)
                              + " "
                              + found.group(2)
                              + "=\""
                              + StringUtils.abbreviate(value, LONGEST_VALUE)
                              + "\"";
                    })
                .distinct()
                .collect(joining(", "));
    return values.isEmpty() ? "" : " (" + values + ")";
  }

  static String describe(Throwable thrown) {
    Throwable root = ExceptionUtils.getRootCause(thrown);
    return root.getClass().getSimpleName()
        + (root.getMessage() == null
            ? ""
            : ": " + StringUtils.abbreviate(root.getMessage(), 2 * LONGEST_VALUE));
  }

  public Problem problem() {
    return rule.problem(message);
  }

  public Warning warning() {
    return about.isEmpty()
        ? WarningCode.RULE_FAILED.aboutInput(reason())
        : WarningCode.RULE_FAILED.about(about.get(0), "", reason());
  }

  public String reason() {
    return rule.label() + " " + message;
  }

  @Override
  public int compareTo(RuleError other) {
    return comparing((RuleError each) -> each.rule().name())
        .thenComparing(RuleError::message)
        .compare(this, other);
  }
}
