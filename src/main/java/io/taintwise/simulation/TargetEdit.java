package io.taintwise.simulation;

import io.taintwise.engine.Action;
import io.taintwise.engine.Decision;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.object.Condition;
import io.taintwise.fact.object.GivenTaint;
import io.taintwise.fact.object.Node;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.Formats;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change to some targets, as plans and tests make them.
 *
 * @param edit gives the changed target, or null to take it away
 * @param adds the taint that it adds, if it is such a change
 * @param removes the taints that it removes, if it is such a change
 * @param conditionType that of the condition that it sets, if it is such a change
 */
public record TargetEdit(
    Targets targets,
    BiFunction<ManifestObject, Instant, @Nullable ManifestObject> edit,
    @Nullable Taint adds,
    @Nullable Predicate<Taint> removes,
    @Nullable String conditionType) {
  private TargetEdit(
      Targets targets,
      BiFunction<ManifestObject, Instant, @Nullable ManifestObject> edit,
      @Nullable Taint adds,
      @Nullable Predicate<Taint> removes) {
    this(targets, edit, adds, removes, null);
  }

  /** The kinds of edit, by the name of their option, in the order in which they apply. */
  public static final List<String> KINDS =
      List.of("untaint", "taint", "condition", "uncordon", "cordon", "remove");

  /** Those that name only targets. */
  public static final List<String> PLAIN_KINDS = List.of("uncordon", "cordon", "remove");

  private static final Pattern FORM =
      Pattern.compile("((?:Node|Cluster)(?:/[^=]+|\\[[^\\]]*]))=(.+)");
  private static final Pattern CONDITION = Pattern.compile("([^=\\s]+)=(True|False|Unknown|-)");

  /**
   * Reads an option's value, such as {@code Node/name=CHANGE}, or throws {@link
   * IllegalArgumentException}.
   */
  public static TargetEdit parse(String kind, String text) {
    if (PLAIN_KINDS.contains(kind)) {
      return of(kind, Targets.parse(text), "");
    }
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "`"
              + text
              + "` must start with Node/NAME=, Cluster/NAME=, Node[SELECTOR]= or Cluster[SELECTOR]=");
    }
    return of(kind, Targets.parse(parts.group(1)), parts.group(2));
  }

  /** Throws {@link IllegalArgumentException}. */
  public static TargetEdit of(String kind, Targets targets, String change) {
    return switch (kind) {
      case "taint" -> taint(targets, change);
      case "untaint" -> untaint(targets, change);
      case "condition" -> condition(targets, change);
      case "remove" -> new TargetEdit(targets, (object, now) -> null, null, null);
      default -> cordon(targets, kind.equals("cordon"));
    };
  }

  public static TargetEdit cordon(Targets targets, boolean unschedulable) {
    if (targets.kind().equals("Cluster")) {
      throw new IllegalArgumentException(
          "only a node has a cordon; to close a cluster, give it a NoSchedule taint");
    }
    return new TargetEdit(
        targets,
        (object, now) -> {
          Node node = (Node) object.fact();
          return object.withFacts(
              Stream.concat(
                      Stream.of(
                          new Node(
                              node.ref(),
                              node.labels(),
                              node.annotations(),
                              unschedulable,
                              node.allocatable(),
                              node.projection())),
                      object.facts().stream().skip(1))
                  .toList());
        },
        null,
        null);
  }

  boolean isReversedBy(Decision decision) {
    return decision.action() == Action.REMOVE_TAINT
        ? decision.taint().equals(adds)
        : decision.action() == Action.ADD_TAINT
            && removes != null
            && removes.test(decision.taint());
  }

  public static TargetEdit taint(Targets targets, String text) {
    Taint taint = Formats.taint(text);
    if (targets.kind().equals("Cluster") && taint.effect() == Effect.PREFER_NO_SCHEDULE) {
      throw new IllegalArgumentException("a cluster cannot have a PreferNoSchedule taint");
    }
    return new TargetEdit(
        targets,
        (object, now) -> {
          List<GivenTaint> given = object.facts(GivenTaint.class);
          return given.stream().anyMatch(each -> each.taint().equals(taint))
              ? object
              : replaced(
                  object,
                  GivenTaint.class,
                  each -> each.taint().identity().equals(taint.identity()),
                  List.of(
                      new GivenTaint(
                          object.ref(),
                          taint,
                          // Kubernetes dates no other taint, and a test must not see more than a
                          // cluster shows.
                          taint.effect() == Effect.NO_EXECUTE ? now : null,
                          given.stream().mapToInt(GivenTaint::position).max().orElse(-1) + 1)));
        },
        taint,
        null);
  }

  /** Takes a whole taint, whose value is not compared, or a key alone for every effect. */
  public static TargetEdit untaint(Targets targets, String text) {
    Taint named = Formats.taint(text.contains(":") ? text : text + ":NoSchedule");
    Predicate<Taint> removes =
        taint ->
            taint.key().equals(named.key())
                && (taint.effect() == named.effect() || !text.contains(":"));
    return new TargetEdit(
        targets,
        (object, now) ->
            replaced(object, GivenTaint.class, each -> removes.test(each.taint()), List.of()),
        null,
        removes);
  }

  /** Takes {@code Type=Status}, or {@code Type=-} for a condition that is no longer reported. */
  public static TargetEdit condition(Targets targets, String text) {
    Matcher parts = CONDITION.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "`"
              + text
              + "` is not a condition: write Type=True, Type=False, Type=Unknown, or Type=- to remove it");
    }
    String type = parts.group(1);
    String status = parts.group(2);
    return new TargetEdit(
        targets,
        (object, now) -> {
          List<Condition> all = object.facts(Condition.class);
          refuseNearMiss(type, all);
          Optional<Condition> old =
              all.stream().filter(each -> each.type().equals(type)).findFirst();
          return old.filter(each -> each.status().equals(status)).isPresent()
              ? object
              : replaced(
                  object,
                  Condition.class,
                  each -> each.type().equals(type),
                  status.equals("-")
                      ? List.of()
                      : List.of(
                          new Condition(
                              object.ref(),
                              type,
                              status,
                              "",
                              now,
                              old.map(Condition::position).orElse(all.size()))));
        },
        null,
        null,
        type);
  }

  /**
   * Returns the edited targets. An edit that removes a taint that none has is refused, since it
   * would pass for a change that does no harm.
   */
  List<Ref> applyTo(Simulation fleet, Instant now) {
    List<ManifestObject> selected = targets.in(fleet);
    if (removes != null) {
      List<Remembered.Taints> remembered =
          selected.stream()
              .map(
                  object ->
                      fleet.state().memory().get(Remembered.Taints.class, object.ref().toString()))
              .filter(Objects::nonNull)
              .toList();
      if (Stream.concat(
              selected.stream()
                  .flatMap(object -> object.facts(GivenTaint.class).stream())
                  .map(GivenTaint::taint),
              remembered.stream()
                  .flatMap(each -> each.taints().stream())
                  .map(Remembered.History::identity))
          .noneMatch(removes)) {
        throw new Refusal(Refusal.Cause.INVALID, targets + " carries no such taint to remove");
      }
      remembered.forEach(each -> fleet.remember(each.withoutAdded(removes)));
    }
    for (ManifestObject object : selected) {
      ManifestObject edited = edit.apply(object, now);
      if (edited == null) {
        fleet.remove(object.ref());
      } else {
        fleet.put(edited);
      }
    }
    return selected.stream().map(ManifestObject::ref).toList();
  }

  private static void refuseNearMiss(String type, List<Condition> reported) {
    String meant =
        reported.stream()
            .map(Condition::type)
            .filter(type::equalsIgnoreCase)
            .findFirst()
            .orElse(Spelling.intendedNameOfTypo(type, List.of("Ready")));
    if (meant != null && !meant.equals(type)) {
      throw new Refusal(
          Refusal.Cause.INVALID,
          "`" + type + "` is not a condition there; did you mean `" + meant + "`?");
    }
  }

  private static <T> ManifestObject replaced(
      ManifestObject object, Class<T> type, Predicate<T> old, List<T> fresh) {
    return object.withFacts(
        Stream.concat(
                object.facts().stream()
                    .filter(fact -> !(type.isInstance(fact) && old.test(type.cast(fact)))),
                fresh.stream())
            .toList());
  }
}
