package io.taintwise.fact.policy;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Selector;
import io.taintwise.fact.value.Taint;
import io.taintwise.fact.value.Turn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy that adds and removes taints on conditions. */
public interface ConditionPolicy extends ApiObject {
  Ref ref();

  /** Its {@code creationTimestamp}, or null. */
  @Nullable Instant created();

  /** {@code Node} or {@code Cluster}. */
  String targetKind();

  /** The labels that it asks of a target. */
  Selector selector();

  /** Whether it applies to every target of its kind. */
  boolean selectsEverything();

  List<ConditionTest> addOn();

  List<ConditionTest> removeOn();

  List<Taint> taints();

  /** The turn at which it acts on one of its taints. */
  default Turn turn(Taint taint) {
    return Turn.policy(created(), ref(), taints().indexOf(taint));
  }
}
