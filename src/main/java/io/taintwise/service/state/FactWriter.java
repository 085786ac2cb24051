package io.taintwise.service.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ManifestReader;
import io.taintwise.manifest.Readers;
import io.taintwise.manifest.UnknownPlugins;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import io.taintwise.service.store.RequestSpool;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, replaces and deletes the objects that clients send. */
public final class FactWriter {
  /** Which objects a replacement covers. An empty part covers all. */
  public record Scope(List<String> kinds, String namespace, boolean force) {
    boolean covers(Ref ref) {
      return (kinds.isEmpty() || kinds.contains(ref.kind()))
          && (namespace.isEmpty() || namespace.equals(ref.namespace()));
    }
  }

  /**
   * What a request came to.
   *
   * @param stale the objects that were left out, because a newer resourceVersion is held
   * @param kept the guards and exemptions that a replacement lacked, and did not remove
   */
  public record Receipt(
      int added,
      int updated,
      int removed,
      List<Ref> stale,
      List<Ref> kept,
      List<Warning> warnings) {
    Receipt warning(Stream<Warning> more) {
      return new Receipt(
          added,
          updated,
          removed,
          stale,
          kept,
          Stream.concat(warnings.stream(), more).sorted().toList());
    }
  }

  private final Fleet fleet;
  private final Readers readers;
  private final Predicate<String> watched;

  /** {@code watched} tells the kinds that come from an API server. */
  public FactWriter(Fleet fleet, Readers readers, Predicate<String> watched) {
    this.fleet = fleet;
    this.readers = readers;
    this.watched = watched;
  }

  public boolean isWatched(String kind) {
    return watched.test(kind);
  }

  /** With a scope, also removes what it covers and the body lacks. */
  public Receipt submit(String source, InputStream body, @Nullable Scope scope) {
    try (RequestSpool spool = fleet.store().spool()) {
      ManifestReader reader =
          readers.open().keepingWhole((object, value) -> spool.put(object.ref(), value.json()));
      Input input =
          UnknownPlugins.finishRefusing(reader.read(source, body), () -> fleet.rules().settings());
      if (input.kinds().isEmpty() && scope == null) {
        throw new Refusal(Cause.UNREADABLE, Problem.at(source, 0, "holds no object"));
      }
      if (scope != null && !reader.gaps().isEmpty()) {
        throw new Refusal(
            Cause.INVALID,
            reader.gaps().stream()
                .map(each -> Problem.of(each.message() + "; a replacement must be whole"))
                .toList());
      }
      refuse(
          Cause.INVALID,
          reader,
          input,
          // A HelmRelease that is replaced may bring the descheduler's policy with it.
          ref ->
              scope != null
                  && !scope.covers(ref)
                  && !(ref.equals(Ref.DESCHEDULER_POLICY) && input.objects().size() > 1),
          "lies outside the kind or namespace that is being replaced");
      refuse(
          Cause.CONFLICT,
          reader,
          input,
          ref -> watched.test(ref.kind()),
          "comes from the API server, so it cannot be written here");
      Receipt receipt =
          fleet.writeAndGet(
              transaction -> {
                refuse(
                    Cause.CONFLICT,
                    reader,
                    input,
                    transaction::isFolderPolicy,
                    "is in the policies folder; edit it there");
                return apply(
                    transaction,
                    input,
                    spool,
                    scope == null ? null : ScopeReplacement.of(transaction, input, scope, watched));
              });
      fleet.noteFactsSent();
      return receipt.warning(
          Stream.of(
                  input.warnings().stream(),
                  input.objects().values().stream().flatMap(object -> object.warnings().stream()),
                  fleet.warningsAbout(input.objects().keySet()).stream())
              .flatMap(each -> each));
    }
  }

  public Receipt delete(Ref ref) {
    fleet.write(
        transaction -> {
          if (transaction.isFolderPolicy(ref)) {
            throw conflict(ref, "is in the policies folder; delete it there");
          }
          if (watched.test(ref.kind())) {
            throw conflict(ref, "comes from the API server, so it cannot be deleted here");
          }
          if (!transaction.objects().containsKey(ref)) {
            throw notHeld(ref);
          }
          transaction.remove(ref, true);
        });
    return new Receipt(0, 0, 1, List.of(), List.of(), fleet.warningsAbout(Set.of()));
  }

  /** Forgets that a rule added or removed this taint on the target. Refuses if none did. */
  public void forget(Ref target, Taint taint) {
    fleet.write(
        transaction -> {
          if (!transaction.forget(target, taint)) {
            throw new Refusal(
                Cause.NOT_FOUND,
                Problem.of("no rule has added or removed " + taint + " there")
                    .about(target.toString(), ""));
          }
        });
  }

  public static Refusal notHeld(Ref ref) {
    return new Refusal(
        Cause.NOT_FOUND, Problem.of("is not among the facts").about(ref.toString(), ""));
  }

  /** A reload may have named more paths while the body was arriving. */
  private ManifestObject withEveryPath(ManifestObject object, RequestSpool spool) {
    if (readers.paths().wereReadFor(object.ref(), object.fact())) {
      return object;
    }
    ManifestReader reader = readers.open();
    reader.readStored(
        object.ref().toString(), new ByteArrayInputStream(requireNonNull(spool.get(object.ref()))));
    return requireNonNull(reader.finish().objects().get(object.ref()));
  }

  private Receipt apply(
      Transaction transaction,
      Input input,
      RequestSpool spool,
      @Nullable ScopeReplacement replacement) {
    List<Ref> stale = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    int added = 0;
    for (ManifestObject object : input.objects().values()) {
      ManifestObject held = transaction.objects().get(object.ref());
      if (held != null && object.resourceVersion().isBefore(held.resourceVersion())) {
        stale.add(object.ref());
      } else {
        added += held == null ? 1 : 0;
        transaction.put(withEveryPath(object, spool), spool);
        if (held != null && replacement != null) {
          Loosening.of(held, object)
              .ifPresent(
                  each ->
                      warnings.add(
                          WarningCode.GUARD_LOOSENED.about(
                              each.policy(),
                              "",
                              "the body loosens it: " + String.join(", ", each.how()))));
        }
        if (Loosening.protects(object)) {
          transaction.setReplaceable(
              object.ref(),
              replacement != null && (held == null || transaction.isReplaceable(object.ref())));
        }
      }
    }
    ScopeReplacement rest = requireNonNullElse(replacement, ScopeReplacement.NONE);
    rest.removed().forEach(ref -> transaction.remove(ref, true));
    return new Receipt(
            added,
            input.objects().size() - added - stale.size(),
            rest.removed().size(),
            stale.stream().sorted().toList(),
            rest.kept(),
            rest.warnings(input))
        .warning(warnings.stream());
  }

  private static void refuse(
      Cause cause, ManifestReader reader, Input input, Predicate<Ref> wrong, String message) {
    List<Problem> problems =
        input.objects().keySet().stream()
            .filter(wrong)
            .limit(100)
            .map(ref -> reader.problemWith(ref, "", message))
            .toList();
    if (!problems.isEmpty()) {
      throw new Refusal(cause, problems);
    }
  }

  private static Refusal conflict(Ref ref, String message) {
    return new Refusal(Cause.CONFLICT, Problem.of(message).about(ref.toString(), ""));
  }
}
