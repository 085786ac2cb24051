package io.taintwise.rulebook.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.RuleInfo;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.compile.monitor.MonitoredRules;
import io.taintwise.rulebook.compile.mutation.MutableRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.drools.base.definitions.InternalKnowledgePackage;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.model.Model;
import org.drools.modelcompiler.CanonicalKiePackages;
import org.drools.modelcompiler.KieBaseBuilder;
import org.drools.modelcompiler.KiePackagesBuilder;
import org.kie.api.KieBase;
import org.kie.api.KieBaseConfiguration;

/**
 * A rule set in the form that Drools runs. Only units that are neither built in nor cached are
 * compiled.
 */
public final class RuleNetwork {
  static {
    // Drools' worker threads lose the class loader.
    System.setProperty("drools.parallelRulesBuildThreshold", "-1");
  }

  private final KieBase kieBase;
  private final List<CompilationUnit> units;

  /** {@code authors} has the rules to monitor, by name. */
  public RuleNetwork(
      List<CompilationUnit> units,
      Map<String, Integer> order,
      Set<String> disabled,
      Map<String, RuleInfo> authors,
      MutableRules mutable,
      CompileCache cache) {
    this.units = units;
    kieBase =
        build(
            units,
            order,
            disabled,
            rule -> {
              mutable.wrap(rule);
              RuleInfo authored = authors.get(rule.getName());
              if (authored != null) {
                MonitoredRules.wrap(rule, authored);
              }
            },
            cache);
  }

  public KieBase kieBase() {
    return kieBase;
  }

  /** The files that were compiled together with the code that threw this. */
  public List<SourceFile> filesBehind(Throwable thrown) {
    return units.stream()
        .filter(
            unit ->
                Stream.of(thrown.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().startsWith(unit.packageName())))
        .flatMap(unit -> unit.outlines().stream())
        .map(Outline::file)
        .toList();
  }

  private static KieBase build(
      List<CompilationUnit> units,
      Map<String, Integer> order,
      Set<String> disabled,
      Consumer<RuleImpl> wrap,
      CompileCache cache) {
    return withOwnClassLoader(
        () -> {
          Map<String, byte[]> compiled = compiled(units, cache);
          ClassLoader loader = new RuleClassLoader(compiled);
          KieBaseConfiguration configuration =
              RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader);
          KiePackagesBuilder builder = new KiePackagesBuilder(configuration);
          for (CompilationUnit unit : units) {
            new String(compiled.getOrDefault(unit.modelList(), new byte[0]), UTF_8)
                .lines()
                .forEach(name -> builder.addModel(model(name, loader)));
          }
          CanonicalKiePackages packages = builder.build();
          gatherRules(packages.getKiePackages(), order, disabled, wrap);
          return new KieBaseBuilder(configuration).createKieBase(packages);
        });
  }

  /**
   * Puts every rule into one package. Drools 10.2 adds packages to its network one by one, and when
   * a later one shares a node with an earlier one's {@code accumulate}, that stops noticing new
   * facts.
   */
  private static void gatherRules(
      Collection<InternalKnowledgePackage> packages,
      Map<String, Integer> order,
      Set<String> disabled,
      Consumer<RuleImpl> wrap) {
    InternalKnowledgePackage all = null;
    for (InternalKnowledgePackage own : packages) {
      for (RuleImpl rule : own.getRules().stream().map(RuleImpl.class::cast).toList()) {
        all = requireNonNullElse(all, own);
        own.removeRule(rule);
        wrap.accept(rule);
        if (!disabled.contains(rule.getName())) {
          all.addRule(rule);
        }
        rule.setLoadOrder(order.getOrDefault(rule.getName(), order.size()));
      }
    }
  }

  /** Drools finds its services through the context class loader once, and for good. */
  static <T> T withOwnClassLoader(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(RuleNetwork.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Map<String, byte[]> compiled(List<CompilationUnit> units, CompileCache cache) {
    Map<String, byte[]> compiled = new HashMap<>();
    List<CompilationUnit> missing = new ArrayList<>();
    for (CompilationUnit unit : units) {
      String models = unit.modelList();
      byte[] shipped = BuiltIn.resource(models);
      Map<String, byte[]> found =
          shipped != null ? Map.of(models, shipped) : cache.read(unit.packageName());
      compiled.putAll(found);
      if (found.isEmpty()) {
        missing.add(unit);
      }
    }
    if (!missing.isEmpty()) {
      Map<String, byte[]> fresh = RuleCompiler.compile(missing);
      for (CompilationUnit unit : missing) {
        Map<String, byte[]> own = new HashMap<>(fresh);
        own.keySet().removeIf(name -> !name.startsWith(unit.folder()));
        cache.write(unit.packageName(), own);
      }
      compiled.putAll(fresh);
    }
    return compiled;
  }

  private static Model model(String name, ClassLoader loader) {
    try {
      return loader.loadClass(name).asSubclass(Model.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException fault) {
      throw new IllegalStateException("compiled rules cannot be loaded", fault);
    }
  }
}
