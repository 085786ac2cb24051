package io.taintwise.service;

import io.taintwise.engine.Evaluation;
import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.Readers;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.RuleSet;
import io.taintwise.rulebook.Rulebook;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.reload.EvictionGate;
import io.taintwise.service.reload.ReloadGate;
import io.taintwise.service.reload.Reloader;
import io.taintwise.service.reload.Rereader;
import io.taintwise.service.state.FactWriter;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.state.OtherReplicas;
import io.taintwise.service.state.Questions;
import io.taintwise.service.state.UpgradeCheck;
import io.taintwise.service.store.Store;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The standing service's parts, put together.
 *
 * @param isNew its store has never been used before
 */
public record Service(
    Fleet fleet,
    FactWriter facts,
    Questions questions,
    Reloader reloader,
    Readers readers,
    boolean isNew)
    implements AutoCloseable {
  /**
   * What a service is made from.
   *
   * @param disk reads the rule and policy files as they are now
   * @param watched tells the kinds that come from an API server
   */
  public record Setup(
      Rulebook rulebook,
      Supplier<Sources> disk,
      List<ReloadGate> gates,
      RunOptions options,
      MemoryMode mode,
      Predicate<String> watched,
      InstantSource clock) {}

  /**
   * Starts on the last good rules and reaches those on disk by a reload, so that a restart passes
   * the same gates.
   */
  public static Service open(Store store, Setup setup) {
    Optional<Sources> lastGood = store.lastGood();
    CompletableFuture<RuleSet> loading =
        CompletableFuture.supplyAsync(
            () ->
                lastGood
                    .flatMap(sources -> stillLoading(setup, sources))
                    .orElseGet(
                        () -> {
                          RuleSet first = setup.rulebook().load(setup.disk().get());
                          ReloadGate.only(ReloadGate.OnRules.class, setup.gates())
                              .forEach(gate -> gate.admit(first));
                          return first;
                        }));
    Readers readers = new Readers();
    lastGood.ifPresent(sources -> readers.widen(sources.readings().paths()));
    Collection<ManifestObject> objects = storedObjects(store, readers);
    RuleSet rules = joined(loading);
    if (!readers.paths().covers(rules.paths())) {
      readers.widen(rules.paths());
      objects = storedObjects(store, readers);
    }
    if (!lastGood.equals(Optional.of(rules.sources()))) {
      // Another replica may be starting too, and then the first one's rules count.
      store.exclusively(
          () ->
              store.lastGood().equals(lastGood)
                  && saveFirst(store, rules, lastGood.isEmpty(), setup.clock().instant()));
    }
    Memory memory = new Memory(store.memory());
    if (setup.mode() == MemoryMode.LIVE) {
      // The API server has the truth about these.
      memory.forget(
          entry ->
              (entry instanceof Remembered.AboutTarget && !(entry instanceof Remembered.Seen))
                  || entry instanceof Remembered.Decided
                  || entry instanceof Remembered.Postponed);
    }
    long mostNewEvictions =
        ReloadGate.only(EvictionGate.class, setup.gates()).stream()
            .mapToLong(EvictionGate::most)
            .min()
            .orElse(Long.MAX_VALUE);
    Fleet fleet =
        new Fleet(
            store,
            new OtherReplicas(store, setup.rulebook(), readers),
            new Evaluation(rules, setup.options(), setup.mode(), memory, objects),
            mostNewEvictions,
            setup.clock());
    return new Service(
        fleet,
        new FactWriter(fleet, readers, setup.watched()),
        new Questions(fleet, setup.clock()),
        new Reloader(
            fleet,
            setup.rulebook(),
            setup.disk(),
            setup.gates(),
            new Rereader(fleet, readers, setup.watched())),
        readers,
        lastGood.isEmpty());
  }

  private static Collection<ManifestObject> storedObjects(Store store, Readers readers) {
    ManifestReader reader = readers.open();
    store.readObjects(reader);
    return reader.finish().objects().values();
  }

  /**
   * Begins to decide, and brings in the rules on disk. Call it once the facts are complete, since
   * the gates judge by them.
   */
  public void start() {
    fleet.start();
    if (!reloader.reload(false).isEmpty()) {
      Log.warn(
          "THE RULES ON DISK ARE NOT IN FORCE: serving the last good revision, "
              + fleet.rules().revision());
    }
  }

  private static boolean saveFirst(Store store, RuleSet rules, boolean isNew, Instant now) {
    Memory memory = Memory.empty();
    if (isNew) {
      memory.put(UpgradeCheck.markOf(rules));
    }
    store.commit(
        Store.Urgency.URGENT,
        () -> store.saveLastGood(rules.sources()),
        memory,
        List.of(),
        now,
        rules.revision());
    return true;
  }

  private static Optional<RuleSet> stillLoading(Setup setup, Sources sources) {
    try {
      return Optional.of(setup.rulebook().load(sources));
    } catch (Refusal refusal) {
      Log.error(
          "the last good rules do not load in this release, so those on disk are used",
          refusal.problems());
      return Optional.empty();
    }
  }

  private static RuleSet joined(CompletableFuture<RuleSet> loading) {
    try {
      return loading.join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof Refusal refusal ? refusal : failed;
    }
  }

  @Override
  public void close() {
    questions.close();
    fleet.close();
  }
}
