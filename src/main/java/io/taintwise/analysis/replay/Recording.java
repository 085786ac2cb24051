package io.taintwise.analysis.replay;

import io.taintwise.engine.MemoryMode;
import io.taintwise.engine.memory.Memory;
import io.taintwise.engine.memory.Remembered;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.rulebook.Sources;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a service was told over some time, beginning with all that it held. */
public interface Recording {
  /**
   * One set of rules and policies.
   *
   * @param rulesDigest of the team's rule files, which a recording that has crossed HTTP lacks
   */
  record Revision(Sources sources, String rulesDigest) {
    public static Revision of(Sources sources) {
      return new Revision(sources, digestOfRules(sources));
    }

    public static String digestOfRules(Sources sources) {
      return new Sources(sources.builtIn(), sources.rules(), List.of()).digest();
    }
  }

  /** Hears each commit in turn. The first has the whole state. */
  interface Listener {
    /** Ends the last commit, and begins one at this time. */
    void at(Instant time);

    void revision(Revision revision);

    /** Null stands for a removal. */
    void object(Ref ref, @Nullable String json);

    void remember(Memory.Key key, Optional<Remembered> entry);
  }

  Instant since();

  Instant until();

  RunOptions options();

  MemoryMode mode();

  /** Each that is in force at some time. */
  List<Revision> revisions();

  void play(Listener listener);
}
