package io.taintwise.rulebook.compile;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.kie.api.KieBase;
import org.kie.api.runtime.KieSession;

/** Some or all of a rule set's rules, in the form that Drools runs. */
public final class NetworkPart {
  private static final int MOST_REMEMBERED = 256;

  private final LazyInputs network;
  private final Predicate<Set<Class<?>>> enough;
  private final Map<Set<Class<?>>, Boolean> answers = Collections.synchronizedMap(new HashMap<>());

  NetworkPart(KieBase kieBase, Predicate<Set<Class<?>>> enough) {
    network = new LazyInputs(kieBase);
    this.enough = enough;
  }

  public KieBase kieBase() {
    return network.kieBase();
  }

  public KieSession newSession() {
    return network.newSession();
  }

  /**
   * Whether every rule that is left out would have been idle in a session that saw only these kinds
   * of fact.
   */
  public boolean isEnoughFor(Set<Class<?>> kinds) {
    if (answers.size() > MOST_REMEMBERED) {
      answers.clear();
    }
    return answers.computeIfAbsent(kinds, enough::test);
  }
}
