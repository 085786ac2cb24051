package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Sources;
import java.util.concurrent.CompletableFuture;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.modelcompiler.KieBaseBuilder;
import org.drools.modelcompiler.KiePackagesBuilder;
import org.kie.api.KieBaseConfiguration;

/**
 * Loads Drools and the outlines of the shipped rules in the background, while a command still reads
 * its options. Every rule set needs them.
 */
public final class DroolsPreloader {
  private static boolean droolsIsLoaded;

  private DroolsPreloader() {}

  /**
   * Starts the loading and returns at once. A failure is ignored here, since it shows again when
   * the rules are loaded.
   */
  public static void begin() {
    CompletableFuture<?> unused =
        CompletableFuture.allOf(
            CompletableFuture.runAsync(DroolsPreloader::loadDrools),
            CompletableFuture.runAsync(
                () -> {
                  CompileCache cache = CompileCache.standard();
                  BuiltIn.files(Sources::isRuleFile).forEach(file -> Outlines.of(file, cache));
                }));
  }

  /** Others wait for it, since two threads that initialize the same classes can deadlock. */
  static synchronized void loadDrools() {
    if (!droolsIsLoaded) {
      RuleNetwork.withOwnClassLoader(
              () -> {
                KieBaseConfiguration configuration =
                    RuleBaseFactory.newKnowledgeBaseConfiguration();
                return new KieBaseBuilder(configuration)
                    .createKieBase(new KiePackagesBuilder(configuration).build())
                    .newKieSession();
              })
          .dispose();
      droolsIsLoaded = true;
    }
  }
}
