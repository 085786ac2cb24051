package io.taintwise.rulebook.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.drools.compiler.kie.builder.impl.InternalKieModule;
import org.drools.model.codegen.ExecutableModelProject;
import org.kie.api.KieServices;
import org.kie.api.builder.KieBuilder;
import org.kie.api.builder.KieFileSystem;
import org.kie.api.builder.Message;
import org.kie.api.builder.ReleaseId;

/** Compiles units to classes with Drools' executable model. */
final class RuleCompiler {
  /** In each unit's folder: the names of its model classes. */
  static final String MODELS = "models.txt";

  private static final AtomicLong BUILDS = new AtomicLong();

  private RuleCompiler() {}

  /**
   * Every file of the compiled units, by resource name. Concurrent builds can mix their rules, so
   * there is one at a time.
   */
  static synchronized Map<String, byte[]> compile(List<CompilationUnit> units) {
    KieServices kie = KieServices.get();
    ReleaseId release = kie.newReleaseId("io.taintwise", "rules", "0." + BUILDS.incrementAndGet());
    KieFileSystem files = kie.newKieFileSystem().generateAndWritePomXML(release);
    for (CompilationUnit unit : units) {
      for (int index = 0; index < unit.outlines().size(); index++) {
        files.write(
            "src/main/resources/" + unit.folder() + index + ".drl",
            unit.drl(unit.outlines().get(index)).getBytes(UTF_8));
      }
    }
    try {
      KieBuilder builder = kie.newKieBuilder(files, RuleCompiler.class.getClassLoader());
      List<Message> errors =
          builder
              .buildAll(ExecutableModelProject.class)
              .getResults()
              .getMessages(Message.Level.ERROR);
      if (errors.isEmpty()) {
        return classes((InternalKieModule) builder.getKieModule());
      }
      throw units.size() > 1
          ? eachAlone(units)
          : new Refusal(Refusal.Cause.RULES, new CompileErrors(units.get(0)).explain(errors));
    } catch (Refusal refusal) {
      throw refusal;
    } catch (RuntimeException | StackOverflowError crash) {
      throw units.size() > 1
          ? eachAlone(units)
          : new Refusal(Refusal.Cause.RULES, new CompileErrors(units.get(0)).explain(crash));
    } finally {
      kie.getRepository().removeKieModule(release);
    }
  }

  /**
   * Drools stops at the first phase that fails, and often names no file, so a failed batch is taken
   * apart.
   */
  private static Refusal eachAlone(List<CompilationUnit> units) {
    List<Problem> problems = new ArrayList<>();
    for (CompilationUnit unit : units) {
      try {
        compile(List.of(unit));
      } catch (Refusal refusal) {
        problems.addAll(refusal.problems());
      }
    }
    return new Refusal(
        Refusal.Cause.RULES,
        problems.isEmpty()
            ? List.of(Problem.of("the rule files compile one by one, but not together"))
            : problems);
  }

  private static Map<String, byte[]> classes(InternalKieModule module) {
    Map<String, byte[]> compiled = new TreeMap<>();
    Map<String, String> models = new TreeMap<>();
    for (String name : module.getFileNames()) {
      if (name.endsWith(".class")
          && name.startsWith(CompilationUnit.ROOT_PACKAGE.replace('.', '/'))) {
        compiled.put(name, module.getBytes(name));
      }
      if (name.endsWith("/drools-model")) {
        new String(module.getBytes(name), UTF_8)
            .lines()
            .filter(line -> line.startsWith(CompilationUnit.ROOT_PACKAGE))
            .forEach(
                model ->
                    models.merge(
                        model.substring(0, model.lastIndexOf('.') + 1).replace('.', '/') + MODELS,
                        model,
                        (one, other) -> one + "\n" + other));
      }
    }
    models.forEach((name, list) -> compiled.put(name, list.getBytes(UTF_8)));
    return compiled;
  }
}
