package io.taintwise.analysis.replay;

import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Recording} that is about some objects. As in a rule test, nothing is
 * remembered at its start.
 */
record Excerpt(
    Instant since,
    Instant until,
    RunOptions options,
    Recording.Revision revision,
    List<Excerpt.Entry> entries)
    implements Recording {
  /** One version of an object, or with no JSON its removal. */
  record Entry(Instant at, Ref ref, @Nullable String json) {}

  /** Of the revisions, the one that is in force at {@code at} counts throughout. */
  static Excerpt of(Recording whole, Instant at, Predicate<Ref> wanted) {
    List<Entry> entries = new ArrayList<>();
    List<Revision> revisions = new ArrayList<>();
    whole.play(
        new Listener() {
          private Instant time = whole.since();

          @Override
          public void at(Instant next) {
            time = next;
          }

          @Override
          public void revision(Revision revision) {
            if (revisions.isEmpty() || !time.isAfter(at)) {
              revisions.add(0, revision);
            }
          }

          @Override
          public void object(Ref ref, @Nullable String json) {
            if (wanted.test(ref)) {
              entries.add(new Entry(time, ref, json));
            }
          }

          @Override
          public void remember(Memory.Key key, Optional<Remembered> entry) {}
        });
    return new Excerpt(whole.since(), whole.until(), whole.options(), revisions.get(0), entries);
  }

  Excerpt without(Predicate<Ref> dropped) {
    List<Entry> kept = entries.stream().filter(each -> !dropped.test(each.ref())).toList();
    return new Excerpt(since, until, options, revision, kept);
  }

  /** Before its first object, nothing happens. */
  Excerpt endingAt(Instant end) {
    List<Entry> kept = entries.stream().filter(each -> !each.at().isAfter(end)).toList();
    return new Excerpt(kept.isEmpty() ? since : kept.get(0).at(), end, options, revision, kept);
  }

  /** For a few targets of many, which the brakes that count targets would misjudge. */
  Excerpt partial() {
    RunOptions partial = new RunOptions(true, options.descheduleInterval(), null, List.of());
    return new Excerpt(since, until, partial, revision, entries);
  }

  @Override
  public MemoryMode mode() {
    return MemoryMode.STANDING;
  }

  @Override
  public List<Revision> revisions() {
    return List.of(revision);
  }

  @Override
  public void play(Listener listener) {
    listener.at(since);
    listener.revision(revision);
    Instant time = since;
    for (Entry entry : entries) {
      if (entry.at().isAfter(time)) {
        time = entry.at();
        listener.at(time);
      }
      listener.object(entry.ref(), entry.json());
    }
  }
}
