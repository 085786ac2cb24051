package io.taintwise.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Fixtures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.junit.jupiter.api.Test;

class OrderIndependenceTest {
  private static final long SEED = 20260301;

  @Test
  void shufflingObjectsOrRulesChangesNoByte() {
    Random random = new Random(SEED);
    RuleSet reordered = withShuffledFiringOrder(random);
    List<ConformanceCase> cases =
        new ArrayList<>(
            ConformanceCase.all().stream().filter(each -> !each.expect().has("invalid")).toList());
    Collections.shuffle(cases, random);
    for (ConformanceCase each : cases.subList(0, 500)) {
      List<JsonNode> shuffled = new ArrayList<>(each.objects());
      Collections.shuffle(shuffled, random);
      assertThat(rendered(reordered, shuffled, each.now()))
          .as(each.id())
          .isEqualTo(rendered(Fixtures.SHIPPED, each.objects(), each.now()));
    }
  }

  @Test
  void objectsThatArriveOneByOneGiveTheSameResult() {
    Random random = new Random(SEED);
    // Under a limit, who came first is remembered, and rightly shows.
    for (ConformanceCase each :
        ConformanceCase.all().stream()
            .filter(
                one ->
                    !one.expect().has("invalid")
                        && !one.objects().toString().contains("maxNoOf")
                        && random.nextInt(3) == 0)
            .toList()) {
      List<ManifestObject> objects =
          new ArrayList<>(
              Fixtures.input(ConformanceCase.asList(each.objects())).objects().values());
      Collections.shuffle(objects, random);
      try (Evaluation evaluation = new Evaluation(Fixtures.SHIPPED, RunOptions.oneShot(false))) {
        for (ManifestObject object : objects) {
          evaluation.put(object);
          evaluation.decide(each.now());
        }
        assertThat(Fixtures.rendered(evaluation.result(List.of())))
            .as(each.id())
            .isEqualTo(rendered(Fixtures.SHIPPED, each.objects(), each.now()));
      }
    }
  }

  /**
   * Files are sorted as they load, so this also shuffles what their order could affect: which rule
   * fires first.
   */
  private static RuleSet withShuffledFiringOrder(Random random) {
    List<SourceFile> files = new ArrayList<>(BuiltIn.files(Sources::isRuleFile));
    Collections.shuffle(files, random);
    RuleSet rules = Fixtures.RULEBOOK.load(new Sources(false, files, List.of()));
    rules.network().whole().kieBase().getKiePackages().stream()
        .flatMap(each -> each.getRules().stream())
        .forEach(each -> ((RuleImpl) each).setLoadOrder(random.nextInt(1000)));
    return rules;
  }

  /** On the whole network, since only that has the shuffled order. */
  private static String rendered(RuleSet rules, List<JsonNode> objects, Instant now) {
    try (Evaluation evaluation = new Evaluation(rules, RunOptions.oneShot(false))) {
      Fixtures.input(ConformanceCase.asList(objects)).objects().values().forEach(evaluation::put);
      evaluation.decide(now);
      return Fixtures.rendered(evaluation.result(List.of()));
    }
  }
}
