package io.taintwise.service.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.analysis.replay.Recording;
import io.taintwise.analysis.replay.Timeline;
import io.taintwise.engine.MemoryMode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.ChunkStream;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.Database;
import io.taintwise.service.store.PrivateFiles;
import io.taintwise.service.store.Store;
import io.taintwise.service.store.StoredForms;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Recording} in a temporary file, since it holds a whole fleet. Each line has a word, a
 * tab and its content, as {@code HistoryExport} writes it. Over HTTP a {@link Header} goes first.
 */
public record RecordingFile(FileChannel file, Header header) implements Recording, AutoCloseable {
  /**
   * All but the commits.
   *
   * @param outcomes what the rules in force made of them
   */
  public record Header(
      String release,
      Instant since,
      Instant until,
      boolean partial,
      long descheduleSeconds,
      @Nullable Long maxFactAgeSeconds,
      List<String> enforced,
      MemoryMode mode,
      List<Revision> revisions,
      List<Timeline.Outcome> outcomes) {
    private Header withoutRules(List<Timeline.Outcome> made) {
      List<Revision> bare = new ArrayList<>();
      for (Revision each : revisions) {
        Sources policies =
            new Sources(each.sources().builtIn(), List.of(), each.sources().policies());
        bare.add(new Revision(policies, each.rulesDigest()));
      }
      return new Header(
          release,
          since,
          until,
          partial,
          descheduleSeconds,
          maxFactAgeSeconds,
          enforced,
          mode,
          bare,
          made);
    }
  }

  /** Copies it out of the store, so that the store is not held while it is played. */
  public static RecordingFile of(Fleet fleet, @Nullable Instant from, Instant until) {
    Instant now = fleet.now();
    Store store = fleet.store();
    Instant start = from != null ? from : store.history().earliest(now).orElse(until);
    Instant since = start.truncatedTo(ChronoUnit.SECONDS);
    List<Sources> rules = new ArrayList<>();
    FileChannel file =
        written(
            store.spoolFolder(), out -> rules.addAll(store.exportHistory(since, until, now, out)));
    RunOptions options = fleet.options();
    return new RecordingFile(
        file,
        new Header(
            BuiltIn.version(),
            since,
            until,
            options.partial(),
            requireNonNullElse(options.descheduleInterval(), RunOptions.USUAL_DESCHEDULE_INTERVAL)
                .toSeconds(),
            options.maxFactAge() == null ? null : (Long) options.maxFactAge().toSeconds(),
            options.enforced(),
            fleet.mode(),
            rules.stream().map(Revision::of).toList(),
            List.of()));
  }

  /** Reads what {@link #send} wrote. */
  public static RecordingFile receive(InputStream in) throws IOException {
    ByteArrayOutputStream first = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      first.write(next);
    }
    Header sent = StoredForms.parse(first.toString(UTF_8), Header.class);
    FileChannel file = written(FileUtils.getTempDirectory().toPath(), in::transferTo);
    // Rules are code, so none is taken from a server.
    return new RecordingFile(file, sent.withoutRules(sent.outcomes()));
  }

  private static FileChannel written(Path folder, IOConsumer<OutputStream> writing) {
    FileChannel file = null;
    boolean whole = false;
    try {
      file = PrivateFiles.openSpool(folder, "history");
      // Closing the stream would close the file, and so delete it.
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
      writing.accept(out);
      out.flush();
      whole = true;
      return file;
    } catch (IOException | UncheckedIOException fault) {
      String message = "cannot take a copy of the history: " + fault.getMessage();
      throw Database.refusal(Refusal.Cause.STORAGE, folder, message);
    } finally {
      if (!whole) {
        IOUtils.closeQuietly(file);
      }
    }
  }

  /** Without the rule files. */
  public void send(List<Timeline.Outcome> outcomes, OutputStream out) throws IOException {
    out.write(Json.bytes(header.withoutRules(outcomes)));
    out.write('\n');
    fromStart().transferTo(out);
  }

  /** Each reader has a position of its own, and leaves the file open. */
  private InputStream fromStart() {
    return new ChunkStream() {
      private long position;

      @Override
      protected @Nullable ByteBuffer nextChunk() throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(1 << 16);
        position += Math.max(0, file.read(chunk, position));
        return chunk.flip().hasRemaining() ? chunk : null;
      }
    };
  }

  @Override
  public void play(Listener listener) {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(fromStart(), UTF_8), 1 << 16)) {
      for (String line = lines.readLine(); !"end\t".equals(line); line = lines.readLine()) {
        if (line == null) {
          throw new Refusal(
              Refusal.Cause.UNAVAILABLE, "the history broke off on its way; try again");
        }
        tell(listener, line.split("\t", 3));
      }
    } catch (IOException fault) {
      throw new Refusal(Refusal.Cause.STORAGE, "the copy of the history cannot be read: " + fault);
    }
  }

  private void tell(Listener listener, String[] parts) {
    switch (parts[0]) {
      case "at" -> listener.at(Instant.parse(parts[1]));
      case "revision" -> listener.revision(header.revisions().get(Integer.parseInt(parts[1])));
      case "object" -> listener.object(Ref.parse(parts[1]), parts[2].isEmpty() ? null : parts[2]);
      default -> {
        StoredForms.StoredEntry entry = StoredForms.parse(parts[1], StoredForms.StoredEntry.class);
        listener.remember(entry.memoryKey(), entry.entry());
      }
    }
  }

  @Override
  public Instant since() {
    return header.since();
  }

  @Override
  public Instant until() {
    return header.until();
  }

  @Override
  public RunOptions options() {
    Long age = header.maxFactAgeSeconds();
    return new RunOptions(
        header.partial(),
        Duration.ofSeconds(header.descheduleSeconds()),
        age == null ? null : Duration.ofSeconds(age),
        header.enforced());
  }

  @Override
  public MemoryMode mode() {
    return header.mode();
  }

  @Override
  public List<Revision> revisions() {
    return header.revisions();
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }
}
