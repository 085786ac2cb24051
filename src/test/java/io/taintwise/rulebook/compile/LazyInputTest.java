package io.taintwise.rulebook.compile;

import static io.taintwise.testing.Fixtures.NOON;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.engine.Evaluation;
import io.taintwise.fact.derived.taints.Tainted;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.Fixtures;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.drools.core.common.InternalFactHandle;
import org.junit.jupiter.api.Test;
import org.kie.api.runtime.KieSession;

class LazyInputTest {
  /** Each pattern but the first waits for another, and the first two match the same fact. */
  private static final String COUNTS =
      """
      rule "count-neighbours"
      when
          Pod(name == "p0", $node : node)
          Pod(name in ("p0", "p1"), node == $node, $name : name)
          exists Node(ref == $node)
          not Node(name == "veto")
          accumulate(Pod(node == $node); $count : count())
      then
          insertLogical(Warning.aboutInput("counted " + $name + " " + $count));
      end
      """;

  @Test
  void factsCountOnceWhateverTheOrderInWhichTheyComeAndGo() {
    RuleSet rules =
        Fixtures.RULEBOOK.load(
            new Sources(false, List.of(Fixtures.file("counts.drl", COUNTS)), List.of()));
    List<ManifestObject> all =
        List.copyOf(
            Fixtures.input(
                    Fixtures.node("a", "")
                        + Fixtures.node("veto", "")
                        + IntStream.range(0, 4)
                            .mapToObj(number -> Fixtures.pod("p" + number, "a", ""))
                            .collect(joining()))
                .objects()
                .values());
    Random random = new Random(20260301);
    int matched = 0;
    for (int run = 0; run < 300; run++) {
      Set<String> held = new HashSet<>();
      try (Evaluation evaluation = new Evaluation(rules, RunOptions.oneShot(false))) {
        for (int step = 0; step < 20; step++) {
          ManifestObject object = all.get(random.nextInt(all.size()));
          if (held.add(object.ref().name())) {
            evaluation.put(object);
          } else {
            held.remove(object.ref().name());
            evaluation.remove(object.ref());
          }
          if (random.nextInt(3) == 0) {
            evaluation.decide(NOON);
            List<String> expected = countsOf(held);
            matched += expected.size();
            assertThat(evaluation.facts().all(Warning.class))
                .as("run %d, step %d", run, step)
                .map(Warning::message)
                .containsExactlyInAnyOrderElementsOf(expected);
          }
        }
      }
    }
    assertThat(matched).isGreaterThan(100);
  }

  private static List<String> countsOf(Set<String> held) {
    long pods = held.stream().filter(name -> name.startsWith("p")).count();
    return held.containsAll(List.of("p0", "a")) && !held.contains("veto")
        ? Stream.of("p0", "p1")
            .filter(held::contains)
            .map(name -> "counted " + name + " " + pods)
            .toList()
        : List.of();
  }

  @Test
  void aPodEntersNoJoinUntilARuleCanReachIt() {
    KieSession session = Fixtures.SHIPPED.network().whole().newSession();
    Object pod =
        Fixtures.input(Fixtures.pod("p", "a", "")).objects().values().iterator().next().fact();
    InternalFactHandle handle = (InternalFactHandle) session.insert(pod);
    session.fireAllRules();
    assertThat(handle.getFirstRightTuple()).isNull();

    session.insert(new Tainted(Ref.node("a"), new Taint("k", "", Effect.NO_EXECUTE), NOON));
    session.fireAllRules();
    assertThat(handle.getFirstRightTuple()).isNotNull();
    session.dispose();
  }
}
