package io.taintwise.analysis.facts;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.taintwise.fact.derived.plan.PartOfApplication;
import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.report.Json;
import io.taintwise.report.Terminal;
import io.taintwise.rulebook.FieldsReadByRules;
import io.taintwise.simulation.Simulation;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the rules see: the objects by reference, each with its parts, and then what the rules have
 * concluded.
 */
public final class FactListing {
  /**
   * One fact.
   *
   * @param paths the values at each path that is read; null for none
   */
  public record Entry(
      String type,
      Map<String, @Nullable Object> fields,
      @Nullable Map<String, List<String>> paths) {
    static Entry of(Object fact) {
      Map<String, List<String>> paths = new TreeMap<>();
      if (fact instanceof ApiObject object) {
        object.projection().values().keySet().forEach(path -> paths.put(path, object.texts(path)));
        // These stand behind fields, and are shown as those.
        paths
            .keySet()
            .removeIf(
                path ->
                    FieldsReadByRules.OF_ALL_FIELDS.entries().stream()
                        .anyMatch(each -> each.path().equals(path)));
      }
      return new Entry(
          fact.getClass().getSimpleName(), FactFields.of(fact), paths.isEmpty() ? null : paths);
    }

    boolean isAbout(Ref ref) {
      return fields.containsValue(ref)
          || ref.toString().equals(fields.get("object"))
          || fields.values().stream()
              .anyMatch(part -> part instanceof Map<?, ?> inner && inner.containsValue(ref));
    }
  }

  private FactListing() {}

  /** With a subject, its own facts, the conclusions that name it, and its application. */
  public static Stream<Entry> of(Simulation fleet, @Nullable Ref subject) {
    Collection<ManifestObject> objects = fleet.state().objects().values();
    Set<Object> given = Collections.newSetFromMap(new IdentityHashMap<>());
    objects.forEach(object -> given.addAll(object.facts()));
    List<Object> others =
        fleet.state().facts().all(Object.class).stream()
            .filter(fact -> !given.contains(fact))
            .toList();
    Set<Ref> applications =
        fleet.state().facts().all(PartOfApplication.class).stream()
            .filter(
                part -> part.workload().ref().equals(subject) || part.application().equals(subject))
            .map(PartOfApplication::application)
            .collect(toSet());
    Stream<ManifestObject> shown =
        subject == null
            ? objects.stream().sorted(comparing(ManifestObject::ref))
            : applications.contains(subject)
                ? Stream.ofNullable(fleet.state().objects().get(subject))
                : Stream.of(fleet.find(subject));
    return Stream.concat(
        shown.flatMap(object -> object.facts().stream()).distinct().map(Entry::of),
        others.stream()
            .map(Entry::of)
            .filter(
                entry ->
                    subject == null
                        || entry.isAbout(subject)
                        || (entry.type().equals("Application")
                            && applications.stream().anyMatch(entry::isAbout)))
            .map(entry -> Map.entry(entry.type() + " " + Json.text(entry.fields()), entry))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue));
  }

  public static void print(PrintWriter out, Entry entry) {
    out.println(Terminal.safe(entry.type()));
    entry
        .fields()
        .forEach((name, value) -> out.println(Terminal.safe("  " + name + ": " + written(value))));
    requireNonNullElse(entry.paths(), Map.<String, List<String>>of())
        .forEach(
            (path, values) ->
                out.println(Terminal.safe("  texts(\"" + path + "\"): " + Json.text(values))));
  }

  private static String written(@Nullable Object value) {
    return value == null || value instanceof Ref ? String.valueOf(value) : Json.text(value);
  }
}
