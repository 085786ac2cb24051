package io.taintwise.service.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.taintwise.engine.Origin;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Promise;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.derived.taintpolicy.Spell;
import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.Sources;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The JSON in the database. Later releases must go on reading every form here, so the names of the
 * components of these records, and of those that are stored as they are, must not change.
 */
public final class StoredForms {
  private static final Map<String, Class<? extends Remembered>> TYPES =
      Map.ofEntries(
          Map.entry("taints", Remembered.Taints.class),
          Map.entry("spells", Remembered.Spells.class),
          Map.entry("heard", Remembered.LastSent.class),
          Map.entry("seen", Remembered.Seen.class),
          Map.entry("decided", Remembered.Decided.class),
          Map.entry("spent", Remembered.Spent.class),
          Map.entry("promise", Promise.class),
          Map.entry("withheld", Remembered.Withheld.class),
          Map.entry("postponed", Remembered.Postponed.class),
          Map.entry("decidedBy", Remembered.DecidedBy.class),
          Map.entry("replaceable", Remembered.Replaceable.class),
          Map.entry("forgotten", Remembered.Forgotten.class),
          Map.entry("notified", Remembered.Notified.class));

  private record StoredEdit(
      Taint taint,
      String by,
      @Nullable Ref policy,
      String rule,
      String reason,
      String fingerprint) {
    static @Nullable StoredEdit of(Remembered.@Nullable Edit edit) {
      return edit == null
          ? null
          : new StoredEdit(
              edit.taint(),
              edit.origin().by(),
              edit.origin().policy(),
              edit.origin().rule(),
              edit.origin().reason(),
              edit.fingerprint());
    }

    static Remembered.@Nullable Edit read(@Nullable StoredEdit edit) {
      return edit == null
          ? null
          : new Remembered.Edit(
              edit.taint,
              new Origin(edit.by, edit.policy, edit.rule, edit.reason),
              edit.fingerprint);
    }
  }

  private record StoredHistory(
      Taint identity,
      @Nullable Instant since,
      @Nullable Instant stated,
      @Nullable StoredEdit added,
      @Nullable StoredEdit removed) {}

  private record StoredTaints(Ref target, String uid, List<StoredHistory> taints) {}

  private record StoredSpell(
      Ref policy,
      boolean removes,
      String tests,
      String statuses,
      @Nullable Instant changed,
      Instant since) {}

  private record StoredSpells(Ref target, List<StoredSpell> spells) {}

  private static final ObjectMapper MAPPER =
      Json.configure(new ObjectMapper())
          .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
          .registerModule(
              new SimpleModule("stored")
                  .addDeserializer(Ref.class, fromText(Ref::parse))
                  .addDeserializer(Instant.class, fromText(Instant::parse)));

  private StoredForms() {}

  /** The name under which this class of memory entry is stored. */
  public static String typeOf(Class<?> entry) {
    return TYPES.entrySet().stream()
        .filter(each -> each.getValue() == entry)
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  public static String write(Remembered entry) {
    if (entry instanceof Remembered.Taints taints) {
      return Json.text(
          new StoredTaints(
              taints.target(),
              taints.uid(),
              taints.taints().stream()
                  .map(
                      each ->
                          new StoredHistory(
                              each.identity(),
                              each.since(),
                              each.stated(),
                              StoredEdit.of(each.added()),
                              StoredEdit.of(each.removed())))
                  .toList()));
    }
    if (entry instanceof Remembered.Spells spells) {
      return Json.text(
          new StoredSpells(
              spells.target(),
              spells.spells().stream()
                  .map(
                      each ->
                          new StoredSpell(
                              each.policy(),
                              each.removes(),
                              each.tests(),
                              each.statuses(),
                              each.changed(),
                              each.since()))
                  .toList()));
    }
    return Json.text(entry);
  }

  public static Remembered read(String name, String json) {
    Class<? extends Remembered> type = typeNamed(name);
    if (type == Remembered.Taints.class) {
      StoredTaints row = parse(json, StoredTaints.class);
      return new Remembered.Taints(
          row.target(),
          row.uid(),
          row.taints().stream()
              .map(
                  each ->
                      new Remembered.History(
                          each.identity(),
                          each.since(),
                          each.stated(),
                          StoredEdit.read(each.added()),
                          StoredEdit.read(each.removed())))
              .toList());
    }
    if (type == Remembered.Spells.class) {
      StoredSpells row = parse(json, StoredSpells.class);
      return new Remembered.Spells(
          row.target(),
          row.spells().stream()
              .map(
                  each ->
                      new Spell(
                          each.policy(),
                          row.target(),
                          each.removes(),
                          each.tests(),
                          each.statuses(),
                          each.changed(),
                          each.since()))
              .toList());
    }
    return parse(json, type);
  }

  public static Class<? extends Remembered> typeNamed(String name) {
    Class<? extends Remembered> type = TYPES.get(name);
    if (type == null) {
      throw new Refusal(
          Refusal.Cause.STORAGE,
          "something of the unknown type " + name + " is remembered; is it from a newer release?");
    }
    return type;
  }

  static CommittedChanges touched(String json) {
    return parse(json, CommittedChanges.class);
  }

  static String write(Sources sources) {
    return Json.text(sources);
  }

  static Sources sources(String json) {
    return parse(json, Sources.class);
  }

  /** One entry of the memory, or with no JSON its absence. */
  public record StoredEntry(String type, String key, @Nullable String json) {
    public static StoredEntry of(Memory.Key key, Optional<Remembered> entry) {
      return new StoredEntry(
          typeOf(key.type()), key.key(), entry.map(StoredForms::write).orElse(null));
    }

    public Memory.Key memoryKey() {
      return new Memory.Key(typeNamed(type), key);
    }

    public Optional<Remembered> entry() {
      return Optional.ofNullable(json).map(text -> read(type, text));
    }
  }

  public static <T> T parse(String json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException damaged) {
      throw new Refusal(Refusal.Cause.STORAGE, "the database holds a row that cannot be read");
    }
  }

  private static <T> JsonDeserializer<T> fromText(Function<String, T> parser) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser text, DeserializationContext context) throws IOException {
        return parser.apply(text.getText());
      }
    };
  }
}
