package io.taintwise.fleet.store;

import static java.util.Objects.requireNonNull;

import io.taintwise.engine.Origin;
import io.taintwise.engine.Remembered;
import io.taintwise.engine.Remembered.Decided;
import io.taintwise.engine.Remembered.Edit;
import io.taintwise.engine.Remembered.Heard;
import io.taintwise.engine.Remembered.History;
import io.taintwise.engine.Remembered.Spells;
import io.taintwise.engine.Remembered.Spent;
import io.taintwise.engine.Remembered.Taints;
import io.taintwise.fact.Effect;
import io.taintwise.fact.Ref;
import io.taintwise.fact.Spell;
import io.taintwise.fact.Taint;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.Findings;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.Sources;
import java.time.Instant;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON in the database. Later releases must go on reading every form here. */
final class StoredForms {
  private static final Map<Class<?>, String> TYPES =
      Map.of(
          Taints.class,
          "taints",
          Spells.class,
          "spells",
          Heard.class,
          "heard",
          Decided.class,
          "decided",
          Spent.class,
          "spent");

  private StoredForms() {}

  static String typeOf(Class<?> entry) {
    return requireNonNull(TYPES.get(entry));
  }

  static String write(Remembered entry) {
    return Json.text(
        json -> {
          if (entry instanceof Taints taints) {
            json.put("target", taints.target())
                .put("uid", taints.uid())
                .each("taints", taints.taints(), StoredForms::write);
          } else if (entry instanceof Spells spells) {
            json.put("target", spells.target())
                .each(
                    "spells",
                    spells.spells(),
                    (out, spell) ->
                        out.put("policy", spell.policy())
                            .put("removes", spell.removes())
                            .put("tests", spell.tests())
                            .put("statuses", spell.statuses())
                            .put("changed", spell.changed())
                            .put("since", spell.since()));
          } else if (entry instanceof Heard heard) {
            json.put("target", heard.target()).put("at", heard.at());
          } else if (entry instanceof Decided decided) {
            json.put("workload", decided.workload())
                .put("uid", decided.uid())
                .put("target", decided.target())
                .put("at", decided.at());
          } else if (entry instanceof Spent spent) {
            json.put("cap", spent.cap())
                .put("holder", spent.holder())
                .put("version", spent.version())
                .put("policy", spent.policy())
                .put("at", spent.at())
                .put("ends", spent.ends());
          }
        });
  }

  static Remembered read(String type, String json) {
    Field row = parse(json);
    return switch (type) {
      case "taints" ->
          new Taints(
              ref(row, "target"),
              row.get("uid").text(),
              row.get("taints").each(StoredForms::history));
      case "spells" ->
          new Spells(
              ref(row, "target"),
              row.get("spells")
                  .each(
                      spell ->
                          new Spell(
                              ref(spell, "policy"),
                              ref(row, "target"),
                              spell.get("removes").flag(),
                              spell.get("tests").text(),
                              spell.get("statuses").text(),
                              time(spell, "changed"),
                              requireNonNull(time(spell, "since")))));
      case "heard" -> new Heard(ref(row, "target"), requireNonNull(time(row, "at")));
      case "decided" ->
          new Decided(
              ref(row, "workload"),
              row.get("uid").text(),
              ref(row, "target"),
              requireNonNull(time(row, "at")));
      case "spent" ->
          new Spent(
              row.get("cap").text(),
              row.get("holder").text(),
              row.get("version").text(),
              row.get("policy").parsed(Ref::parse),
              requireNonNull(time(row, "at")),
              time(row, "ends"));
      default ->
          throw new Refusal(
              Refusal.Cause.STORAGE,
              "the database remembers something of the unknown type " + type);
    };
  }

  static String write(Sources sources) {
    BiConsumer<Json, SourceFile> file =
        (json, each) ->
            json.put("path", each.path()).put("shown", each.shown()).put("text", each.text());
    return Json.text(
        json ->
            json.put("builtIn", sources.builtIn())
                .each("rules", sources.rules(), file)
                .each("policies", sources.policies(), file));
  }

  static Sources sources(String json) {
    Field row = parse(json);
    Function<Field, SourceFile> file =
        each ->
            new SourceFile(
                each.get("path").text(), each.get("shown").text(), each.get("text").text());
    return new Sources(
        row.get("builtIn").flag(), row.get("rules").each(file), row.get("policies").each(file));
  }

  private static void write(Json json, History history) {
    json.object("identity", out -> write(out, history.identity()))
        .put("since", history.since())
        .put("stated", history.stated())
        .put("added", body(history.added()))
        .put("removed", body(history.removed()));
  }

  private static History history(Field row) {
    return new History(
        taint(row.get("identity")),
        time(row, "since"),
        time(row, "stated"),
        edit(row.get("added")),
        edit(row.get("removed")));
  }

  private static Json.@Nullable Body body(@Nullable Edit edit) {
    return edit == null
        ? null
        : json ->
            json.object("taint", out -> write(out, edit.taint()))
                .put("by", edit.origin().by())
                .put("policy", edit.origin().policy())
                .put("rule", edit.origin().rule())
                .put("reason", edit.origin().reason())
                .put("fingerprint", edit.fingerprint());
  }

  private static @Nullable Edit edit(Field row) {
    return !row.present()
        ? null
        : new Edit(
            taint(row.get("taint")),
            new Origin(
                row.get("by").text(),
                row.get("policy").parsed(Ref::parse),
                row.get("rule").text(),
                row.get("reason").text()),
            row.get("fingerprint").text());
  }

  private static void write(Json json, Taint taint) {
    json.put("key", taint.key()).put("value", taint.value()).put("effect", taint.effect());
  }

  private static Taint taint(Field row) {
    return new Taint(
        row.get("key").text(),
        row.get("value").text(),
        requireNonNull(Effect.written(row.get("effect").text())));
  }

  private static Ref ref(Field row, String name) {
    return Ref.parse(row.get(name).text());
  }

  private static @Nullable Instant time(Field row, String name) {
    return row.get(name).parsed(Instant::parse);
  }

  private static Field parse(String json) {
    Value value = Documents.json(json);
    if (value == null) {
      throw new Refusal(Refusal.Cause.STORAGE, "the database holds a row that cannot be read");
    }
    return Field.root(value, new Findings(""));
  }
}
