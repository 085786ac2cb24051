package io.taintwise.manifest;

import static java.util.Objects.requireNonNull;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.policy.Settings;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.Interner;
import io.taintwise.manifest.kinds.Kinds;
import io.taintwise.manifest.kinds.NamedPaths;
import io.taintwise.manifest.kinds.ObjectReader;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Tokens;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.manifest.syntax.WantedFields;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Refusal.Cause;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads any number of sources into one {@link Input}, or refuses them all with every problem found.
 */
public final class ManifestReader {
  private static final int MOST_PROBLEMS = 100;

  /** Where an object was first seen. */
  private record Place(String source, int line) {}

  private final ObjectReader reader;
  private final NamedPaths paths;
  private final Map<Ref, ManifestObject> objects = new LinkedHashMap<>();
  private final Map<Ref, Place> places = new HashMap<>();
  private final SortedMap<String, Integer> kinds = new TreeMap<>();
  private final Set<Warning> warnings = new TreeSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private Cause cause = Cause.INVALID;
  private boolean settingsAllowed;

  private final ListPages pages = new ListPages();
  private final List<Warning> cutOff = new ArrayList<>();

  /** Whether the last object that was read came from an API server. */
  private boolean dumped;

  private Consumer<ManifestObject> listener = object -> {};
  private @Nullable BiConsumer<ManifestObject, Value> keeper;

  ManifestReader(Interner shared, NamedPaths paths) {
    this.paths = paths;
    reader = new ObjectReader(shared, paths);
  }

  /** The objects get what they have at these paths. */
  public ManifestReader(NamedPaths paths) {
    this(new Interner(), paths);
  }

  public ManifestReader() {
    this(NamedPaths.NONE);
  }

  public NamedPaths paths() {
    return paths;
  }

  public ManifestReader allowingSettings() {
    settingsAllowed = true;
    return this;
  }

  /** Hands each valid object over whole, with the fields that no fact needs. */
  public ManifestReader keepingWhole(BiConsumer<ManifestObject, Value> taker) {
    keeper = taker;
    return this;
  }

  /**
   * Tells of each new object at once, perhaps on another thread. A later problem still refuses the
   * whole input.
   */
  public ManifestReader telling(Consumer<ManifestObject> taker) {
    listener = taker;
    return this;
  }

  public ManifestReader read(String source, byte[] bytes) {
    return read(source, new ByteArrayInputStream(bytes), false);
  }

  public ManifestReader read(String source, InputStream in) {
    return read(source, in, true);
  }

  /** Reads back what a store has kept. */
  public void readStored(String source, InputStream json) {
    Documents.readAccepted(source, json, tokens -> readObjects(source, tokens));
  }

  private void readObjects(String source, Tokens tokens) throws IOException {
    try (ParserHandoff relay = new ParserHandoff((value, audit) -> accept(source, value, audit))) {
      new ObjectStream(
              tokens,
              keeper != null ? kind -> WantedFields.WHOLE : paths::shapeOf,
              relay,
              (list, kind) -> pages.add(source, list, kind))
          .readAll();
    }
  }

  /** Editors save files with no final line end, so in a file only a dump is suspected of a cut. */
  private ManifestReader read(String source, InputStream in, boolean streamed) {
    try {
      Documents.read(
          source,
          in,
          tokens -> {
            dumped = false;
            readObjects(source, tokens);
            if (tokens.endsMidLine() && (streamed || dumped)) {
              cutOff.add(
                  Warning.aboutInput(
                      source
                          + ":"
                          + tokens.line()
                          + ": the YAML ends in the middle of a line, so it may have been cut off"));
            }
          });
    } catch (Refusal refusal) {
      if (refusal.why() != Cause.UNREADABLE && refusal.why() != Cause.TOO_LARGE) {
        throw refusal;
      }
      cause = refusal.why();
      problems.addAll(refusal.problems());
    }
    return this;
  }

  /** Reads one object, or a list of them, that is already parsed. */
  public ManifestReader read(String source, Value parsed) {
    ObjectStream.objectsIn(parsed).forEach(object -> accept(source, object, true));
    return this;
  }

  /** Reads a file, or the manifests in a folder and below. */
  public ManifestReader read(Path path) {
    for (Path file : Folders.files(path, Folders::isManifest)) {
      try (InputStream in = Files.newInputStream(file)) {
        read(file.toString(), in, !Files.isRegularFile(file));
      } catch (IOException fault) {
        cause = Cause.UNREADABLE;
        problems.add(Folders.unreadable(file, fault));
      }
    }
    return this;
  }

  public Input finish() {
    if (!problems.isEmpty()) {
      throw new Refusal(cause, problems);
    }
    kinds.remove("List");
    return new Input(
        objects, kinds, Stream.concat(gaps().stream(), cutOff.stream()).sorted().toList());
  }

  /** The warnings that say for certain that objects are missing or were passed over. */
  public List<Warning> gaps() {
    return Stream.concat(warnings.stream(), pages.gaps().stream()).toList();
  }

  /** A problem with an object that was read, at the place where it stands. */
  public Problem problemWith(Ref ref, String field, String message) {
    Place place = places.getOrDefault(ref, new Place("", 0));
    return Problem.at(place.source(), place.line(), message).about(ref.toString(), field);
  }

  private void accept(String source, Value value, boolean audit) {
    if (value.type() != Tokens.Token.MAP) {
      throw new Refusal(
          Cause.UNREADABLE,
          Problem.at(
              source,
              value.line(),
              "expected an object with apiVersion and kind, but found plain text"));
    }
    FieldProblems findings = new FieldProblems(source);
    ManifestObject object = reader.read(value, audit, findings);
    problems.addAll(findings.errors());
    if (object != null) {
      dumped = object.resourceVersion() > 0 || !object.uid().isEmpty();
      add(object, value, new Place(source, value.line()));
    } else {
      passOver(value, findings);
    }
    if (problems.size() > MOST_PROBLEMS) {
      problems.subList(MOST_PROBLEMS, problems.size()).clear();
      problems.add(
          Problem.at(source, value.line(), "stopped reading after " + MOST_PROBLEMS + " problems"));
      throw new Refusal(Cause.INVALID, problems);
    }
  }

  private void passOver(Value value, FieldProblems findings) {
    findings
        .warnings()
        .forEach(
            warning ->
                warnings.add(Warning.aboutInput(warning.source() + ": " + warning.message())));
    String group = Kinds.groupOf(value.textOf("apiVersion"));
    if (!value.textOf("kind").isEmpty()) {
      kinds.merge(value.textOf("kind") + (group.isEmpty() ? "" : "." + group), 1, Integer::sum);
    }
  }

  private void add(ManifestObject object, Value value, Place place) {
    Ref ref = object.ref();
    ManifestObject earlier = objects.putIfAbsent(ref, object);
    if (earlier == null) {
      places.put(ref, place);
      listener.accept(object);
      kinds.merge(ref.kind(), 1, Integer::sum);
      if (object.fact() instanceof Settings && !settingsAllowed) {
        problems.add(problemWith(ref, "kind", "Settings are read from the policies folder only"));
      }
    } else if (!earlier.facts().equals(object.facts()) || !earlier.uid().equals(object.uid())) {
      Place first = requireNonNull(places.get(ref));
      problems.add(
          Problem.at(
                  place.source(),
                  place.line(),
                  "is given twice with different content; the first is at "
                      + first.source()
                      + ":"
                      + first.line())
              .about(ref.toString(), ""));
    } else {
      // Two dumps of one object may differ in fields that decide nothing. Their order must not
      // show.
      objects.put(
          ref,
          new ManifestObject(
              ref,
              object.uid(),
              Math.max(earlier.resourceVersion(), object.resourceVersion()),
              object.specDigest(),
              object.facts(),
              Stream.concat(earlier.warnings().stream(), object.warnings().stream())
                  .distinct()
                  .sorted()
                  .toList()));
    }
    if (keeper != null && problems.isEmpty()) {
      keeper.accept(object, value);
    }
  }
}
