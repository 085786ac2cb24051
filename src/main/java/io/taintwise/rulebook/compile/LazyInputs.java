package io.taintwise.rulebook.compile;

import io.taintwise.fact.object.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.drools.base.InitialFact;
import org.drools.base.base.ClassObjectType;
import org.drools.base.base.DroolsQuery;
import org.drools.core.impl.EnvironmentFactory;
import org.drools.core.impl.InternalRuleBase;
import org.drools.core.reteoo.AlphaNode;
import org.drools.core.reteoo.BetaNode;
import org.drools.core.reteoo.ExistsNode;
import org.drools.core.reteoo.JoinNode;
import org.drools.core.reteoo.LeftInputAdapterNode;
import org.drools.core.reteoo.LeftTupleSink;
import org.drools.core.reteoo.LeftTupleSource;
import org.drools.core.reteoo.ObjectSink;
import org.drools.core.reteoo.ObjectSource;
import org.jspecify.annotations.Nullable;
import org.kie.api.KieBase;
import org.kie.api.runtime.Environment;
import org.kie.api.runtime.KieSession;

/** A network with a {@link LazyInput} before each pattern, and the sessions that it needs. */
final class LazyInputs {
  /**
   * Drools states the first two in ways of its own, and the clock is the one fact that is updated.
   */
  private static final List<Class<?>> NEVER_LAZY =
      List.of(InitialFact.class, DroolsQuery.class, Clock.class);

  private final KieBase network;
  private int count;

  /** Takes over a network that has had no session yet. */
  LazyInputs(KieBase network) {
    this.network = network;
    ((InternalRuleBase) network)
        .getRete().getObjectTypeNodes().stream()
            .flatMap(LazyInputs::firstPatterns)
            .toList()
            .forEach(first -> follow(first, insert(first.getObjectSource(), first, null)));
  }

  KieBase kieBase() {
    return network;
  }

  KieSession newSession() {
    Environment environment = EnvironmentFactory.newEnvironment();
    environment.set(LazyInput.STATES, new LazyInput.State[count]);
    return network.newKieSession(null, environment);
  }

  private static Stream<LeftInputAdapterNode> firstPatterns(ObjectSource facts) {
    return Stream.of(facts.getObjectSinkPropagator().getSinks())
        .flatMap(
            sink ->
                sink instanceof AlphaNode test
                    ? firstPatterns(test)
                    : sink instanceof LeftInputAdapterNode first
                        ? Stream.of(first)
                        : Stream.empty());
  }

  /**
   * {@code leader} is the last input so far without a fact of which nothing gets past this node.
   */
  private void follow(LeftTupleSource node, @Nullable LazyInput leader) {
    for (LeftTupleSink next : node.getSinkPropagator().getSinks()) {
      LazyInput own =
          next instanceof BetaNode join && !join.getRightInput().inputIsTupleToObjectNode()
              ? insert(join.getRightInput().getParent(), join.getRightInput(), leader)
              : null;
      if (next instanceof LeftTupleSource further) {
        follow(
            further,
            own != null && (next instanceof JoinNode || next instanceof ExistsNode) ? own : leader);
      }
    }
  }

  private @Nullable LazyInput insert(
      ObjectSource facts, ObjectSink pattern, @Nullable LazyInput leader) {
    if (!(facts.getObjectTypeNode().getObjectType() instanceof ClassObjectType type)
        || NEVER_LAZY.stream()
            .anyMatch(
                kind ->
                    type.getClassType().isAssignableFrom(kind)
                        || kind.isAssignableFrom(type.getClassType()))) {
      return null;
    }
    LazyInput input = new LazyInput(count++, facts, pattern, leader);
    facts.removeObjectSink(pattern);
    facts.addObjectSink(input);
    return input;
  }
}
