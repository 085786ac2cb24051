package io.taintwise.rulebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
 * Builds Drools' rule network from units, compiling only those that neither the build nor the cache
 * has.
 */
final class KieBases {
  static {
    // Drools' worker threads lose the class loader.
    System.setProperty("drools.parallelRulesBuildThreshold", "-1");
  }

  private KieBases() {}

  static KieBase build(
      List<Unit> units, Map<String, Integer> order, Set<String> disabled, UnitCache cache) {
    return withOwnClassLoader(
        () -> {
          Map<String, byte[]> compiled = compiled(units, cache);
          ClassLoader loader = new UnitLoader(compiled);
          KieBaseConfiguration configuration =
              RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader);
          KiePackagesBuilder builder = new KiePackagesBuilder(configuration);
          for (Unit unit : units) {
            new String(
                    compiled.getOrDefault(unit.folder() + RuleCompiler.MODELS, new byte[0]), UTF_8)
                .lines()
                .forEach(name -> builder.addModel(model(name, loader)));
          }
          CanonicalKiePackages packages = builder.build();
          gatherRules(packages.getKiePackages(), order, disabled);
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
      Set<String> disabled) {
    InternalKnowledgePackage all = null;
    for (InternalKnowledgePackage own : packages) {
      for (RuleImpl rule : own.getRules().stream().map(RuleImpl.class::cast).toList()) {
        all = requireNonNullElse(all, own);
        own.removeRule(rule);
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
    thread.setContextClassLoader(KieBases.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Map<String, byte[]> compiled(List<Unit> units, UnitCache cache) {
    Map<String, byte[]> compiled = new HashMap<>();
    List<Unit> missing = new ArrayList<>();
    for (Unit unit : units) {
      String models = unit.folder() + RuleCompiler.MODELS;
      byte[] shipped = BuiltIn.resource(models);
      Map<String, byte[]> found = shipped != null ? Map.of(models, shipped) : cache.read(unit);
      compiled.putAll(found);
      if (found.isEmpty()) {
        missing.add(unit);
      }
    }
    if (!missing.isEmpty()) {
      Map<String, byte[]> fresh = RuleCompiler.compile(missing);
      missing.forEach(unit -> cache.write(unit, fresh));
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
