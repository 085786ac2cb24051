package io.taintwise.manifest;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.object.Resource;
import io.taintwise.fact.object.Target;
import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The objects read so far, one for each reference, with where each was first seen. */
final class ReadObjects {
  /**
   * The file and line of an object. {@code unrendered} means that a kustomization would change what
   * is written there.
   */
  record Place(String source, int line, boolean unrendered) {
    @Override
    public String toString() {
      return source + ":" + line;
    }
  }

  private final NamedPaths paths;
  private final Map<Ref, ManifestObject> objects = new LinkedHashMap<>();
  private final Map<Ref, Place> places = new HashMap<>();

  ReadObjects(NamedPaths paths) {
    this.paths = paths;
  }

  Map<Ref, ManifestObject> all() {
    return objects;
  }

  Problem problemWith(Ref ref, String field, String message) {
    Place place = places.getOrDefault(ref, new Place("", 0, false));
    return Problem.at(place.source(), place.line(), message).about(ref.toString(), field);
  }

  /** Returns whether it is the first copy. A later one that differs may be a problem. */
  boolean add(ManifestObject object, Place place, Consumer<Problem> problems) {
    Ref ref = object.ref();
    ManifestObject earlier = objects.putIfAbsent(ref, object);
    if (earlier == null) {
      places.put(ref, place);
      return true;
    }
    Place first = requireNonNull(places.get(ref));
    List<Warning> warnings = new ArrayList<>(object.warnings());
    if (!isLike(earlier, object) && isRead(earlier, object)) {
      if (ref.equals(Ref.DESCHEDULER_POLICY)) {
        problems.accept(
            twice(
                ref,
                place,
                first,
                ". Pick one with --descheduler-policy FILE, or the name of the object that holds it"));
      } else if (first.unrendered()
          && place.unrendered()
          && !object.isPolicy()
          && !(object.fact() instanceof Target)) {
        warnings.add(
            WarningCode.DUPLICATE_OBJECT.about(
                ref,
                "",
                "the copy at "
                    + first
                    + " counts, and the other one at "
                    + place
                    + " is passed over"));
      } else {
        problems.accept(
            twice(
                ref,
                place,
                first,
                place.source().equals(first.source())
                    ? ""
                    : ". Name a narrower folder, or leave one out with --exclude"));
      }
    }
    // Two dumps of one object may differ in fields that decide nothing. Their order must not show.
    objects.put(
        ref,
        new ManifestObject(
            ref,
            earlier.uid(),
            earlier.resourceVersion().laterOf(object.resourceVersion()),
            earlier.specDigest(),
            earlier.facts(),
            Stream.concat(earlier.warnings().stream(), warnings.stream())
                .distinct()
                .sorted()
                .toList()));
    return false;
  }

  private static Problem twice(Ref ref, Place place, Place first, String advice) {
    return Problem.at(
            place.source(),
            place.line(),
            "is given twice with different content; the first is at " + first + advice)
        .about(ref.toString(), "");
  }

  /** What no rule reads may differ. */
  private boolean isLike(ManifestObject one, ManifestObject other) {
    return one.uid().equals(other.uid()) && readFacts(one).equals(readFacts(other));
  }

  private boolean isRead(ManifestObject one, ManifestObject other) {
    return !readFacts(one).isEmpty() || !readFacts(other).isEmpty();
  }

  private List<Object> readFacts(ManifestObject object) {
    return object.facts().stream()
        .filter(fact -> !(fact instanceof Resource resource) || paths.mayMatch(resource.kind()))
        .toList();
  }
}
