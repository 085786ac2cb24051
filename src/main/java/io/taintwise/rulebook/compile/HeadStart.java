package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Sources;
import java.util.concurrent.CompletableFuture;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.modelcompiler.KieBaseBuilder;
import org.drools.modelcompiler.KiePackagesBuilder;
import org.kie.api.KieBaseConfiguration;

/** What every rule set needs, done on another core while a command still reads its options. */
public final class HeadStart {
  private static boolean droolsIsLoaded;

  private HeadStart() {}

  /** A failure here shows again when the rules are loaded. */
  public static void begin() {
    CompletableFuture<?> unused =
        CompletableFuture.allOf(
            CompletableFuture.runAsync(HeadStart::loadDrools),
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
