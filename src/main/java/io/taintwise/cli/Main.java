package io.taintwise.cli;

import io.quarkus.runtime.annotations.QuarkusMain;
import io.taintwise.rulebook.compile.DroolsPreloader;
import java.util.Arrays;
import java.util.Set;

/** The entry point. */
@QuarkusMain
public final class Main {
  private static final Set<String> WITHOUT_RULES =
      Set.of("serve", "replay", "init", "lsp", "backup", "move-data");

  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.util.logging.manager", "org.jboss.logmanager.LogManager");
    // Drools logs what taintwise reports in its own words.
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    // Picocli would search every library for Groovy.
    System.setProperty("picocli.disable.closures", "true");
    if (args.length > 0 && !args[0].startsWith("-") && !WITHOUT_RULES.contains(args[0])) {
      DroolsPreloader.begin();
    }
    if (Arrays.equals(args, new String[] {ClassListRun.COMMAND})) {
      ClassListRun.run();
      System.exit(0);
    }
    System.exit(Taintwise.run(Streams.standard(), args));
  }
}
