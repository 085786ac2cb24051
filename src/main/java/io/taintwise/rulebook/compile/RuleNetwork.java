package io.taintwise.rulebook.compile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.drools.base.definitions.InternalKnowledgePackage;
import org.drools.base.definitions.rule.impl.RuleImpl;
import org.drools.core.impl.RuleBaseFactory;
import org.drools.model.Model;
import org.drools.modelcompiler.CanonicalKiePackages;
import org.drools.modelcompiler.KieBaseBuilder;
import org.drools.modelcompiler.KiePackagesBuilder;
import org.jspecify.annotations.Nullable;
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

  /**
   * Past this many, a new mix of kinds gets the whole network, so that no client can fill the
   * memory.
   */
  private static final int MOST_PARTS = 16;

  private final List<CompilationUnit> units;
  private final Map<String, Integer> order;
  private final Set<String> disabled;
  private final Map<String, RuleInfo> authors;
  private final MutableRules mutable;
  private final ClassLoader loader;
  private final Map<String, byte[]> compiled;
  private final Map<Set<Class<?>>, NetworkPart> parts = new ConcurrentHashMap<>();
  private @Nullable IdleRules idle;
  private @Nullable NetworkPart whole;

  /**
   * Compiles the rules, and leaves putting them together until they are needed. {@code authors} has
   * the rules to monitor, by name.
   */
  public RuleNetwork(
      List<CompilationUnit> units,
      Map<String, Integer> order,
      Set<String> disabled,
      Map<String, RuleInfo> authors,
      MutableRules mutable,
      CompileCache cache) {
    this.units = units;
    this.order = order;
    this.disabled = disabled;
    this.authors = authors;
    this.mutable = mutable;
    compiled = withOwnClassLoader(() -> compiled(units, cache));
    loader = new RuleClassLoader(compiled);
  }

  public synchronized NetworkPart whole() {
    if (whole == null) {
      whole = new NetworkPart(build(Set.of()), kinds -> true);
    }
    return whole;
  }

  /**
   * The rules that facts of these kinds seem to need. A session of fewer rules is quicker to make.
   */
  public NetworkPart partFor(Set<Class<?>> kinds) {
    NetworkPart known = parts.get(kinds);
    return known != null ? known : newPart(kinds);
  }

  private synchronized NetworkPart newPart(Set<Class<?>> kinds) {
    if (parts.size() >= MOST_PARTS) {
      return whole();
    }
    IdleRules found = idle == null ? new IdleRules(units, authors.keySet()) : idle;
    idle = found;
    return parts.computeIfAbsent(
        kinds,
        first -> {
          Set<String> leftOut = found.startingFrom(kinds);
          return new NetworkPart(build(leftOut), seen -> found.among(seen).containsAll(leftOut));
        });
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

  private KieBase build(Set<String> leftOut) {
    DroolsPreloader.loadDrools();
    try {
      return withOwnClassLoader(
          () -> {
            KieBaseConfiguration configuration =
                RuleBaseFactory.newKnowledgeBaseConfiguration(null, loader);
            KiePackagesBuilder builder = new KiePackagesBuilder(configuration);
            for (CompilationUnit unit : units) {
              if (!unit.outlines().stream()
                  .allMatch(
                      file ->
                          !file.hasDeclarations()
                              && file.rules().stream()
                                  .allMatch(rule -> leftOut.contains(rule.name())))) {
                new String(compiled.getOrDefault(unit.modelList(), new byte[0]), UTF_8)
                    .lines()
                    .forEach(name -> builder.addModel(model(name, loader)));
              }
            }
            CanonicalKiePackages packages = builder.build();
            gatherRules(packages.getKiePackages(), leftOut);
            return new KieBaseBuilder(configuration).createKieBase(packages);
          });
    } catch (RuntimeException | LinkageError fault) {
      throw new Refusal(
          Refusal.Cause.RULES,
          Problem.at(
              authors.values().stream()
                  .map(rule -> rule.file().shown())
                  .distinct()
                  .sorted()
                  .collect(joining(", ")),
              0,
              "the rules compile, but cannot be put together: " + fault.getMessage()));
    }
  }

  /**
   * Puts every rule into one package. Drools 10.2 adds packages to its network one by one, and when
   * a later one shares a node with an earlier one's {@code accumulate}, that stops noticing new
   * facts.
   */
  private void gatherRules(Collection<InternalKnowledgePackage> packages, Set<String> leftOut) {
    InternalKnowledgePackage all = null;
    for (InternalKnowledgePackage own : packages) {
      for (RuleImpl rule : own.getRules().stream().map(RuleImpl.class::cast).toList()) {
        all = requireNonNullElse(all, own);
        own.removeRule(rule);
        mutable.wrap(rule);
        RuleInfo authored = authors.get(rule.getName());
        if (authored != null) {
          MonitoredRules.wrap(rule, authored);
        }
        if (!disabled.contains(rule.getName()) && !leftOut.contains(rule.getName())) {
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
      DroolsPreloader.loadDrools();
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
