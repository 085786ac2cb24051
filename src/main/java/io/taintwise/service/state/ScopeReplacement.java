package io.taintwise.service.state;

import io.taintwise.fact.object.TargetAlert;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.Input;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Refusal;
import io.taintwise.service.store.LostWrites;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which objects are removed and which are kept, of those that are in the scope of a replacing
 * request but missing from its body.
 *
 * @param kept guards and exemptions that were posted. No dump of a cluster has them, so they go
 *     only when their kind is named. The freeze after lost writes goes only by a DELETE.
 */
record ScopeReplacement(List<Ref> removed, List<Ref> kept) {
  static final ScopeReplacement NONE = new ScopeReplacement(List.of(), List.of());

  static ScopeReplacement of(
      Transaction transaction, Input input, FactWriter.Scope scope, Predicate<String> watched) {
    if (scope.kinds().stream().anyMatch(watched)) {
      throw new Refusal(
          Refusal.Cause.CONFLICT,
          scope.kinds() + " come from the API server, so they cannot be replaced here");
    }
    List<Ref> removed = new ArrayList<>();
    List<Ref> kept = new ArrayList<>();
    int covered = 0;
    for (ManifestObject held : transaction.objects().values()) {
      Ref ref = held.ref();
      // No dump of a cluster has alerts.
      if (!scope.covers(ref)
          || (held.fact() instanceof TargetAlert && scope.kinds().isEmpty())
          || transaction.isFolderPolicy(ref)
          || watched.test(ref.kind())) {
        continue;
      }
      if (input.objects().containsKey(ref)) {
        covered++;
      } else if (ref.equals(LostWrites.GUARD)
          || (Loosening.protects(held)
              && scope.kinds().isEmpty()
              && !transaction.isReplaceable(ref))) {
        kept.add(ref);
      } else {
        covered++;
        removed.add(ref);
      }
    }
    if (removed.size() * 2 > covered && !scope.force()) {
      String message =
          "this would remove %s of the %s objects that it covers; if that is meant, add ?force=true";
      throw new Refusal(Refusal.Cause.CONFLICT, message.formatted(removed.size(), covered));
    }
    return new ScopeReplacement(removed, kept.stream().sorted().toList());
  }

  List<Warning> warnings(Input input) {
    Set<String> emptied = new LinkedHashSet<>(removed.stream().map(Ref::kind).toList());
    input.objects().keySet().forEach(ref -> emptied.remove(ref.kind()));
    List<Warning> warnings = new ArrayList<>();
    for (Ref ref : kept) {
      emptied.remove(ref.kind());
      String posted =
          "was posted, so it is kept although the body lacks it; DELETE it, or PUT with ?kind=";
      String why = ref.equals(LostWrites.GUARD) ? LostWrites.ADVICE : posted + ref.kind();
      warnings.add(WarningCode.GUARD_KEPT.about(ref, "", why));
    }
    for (String kind : emptied) {
      String message = "the body has no " + kind + ", so every one that it covers was removed";
      warnings.add(WarningCode.KIND_EMPTIED.aboutInput(message));
    }
    return warnings;
  }
}
