package io.taintwise.service.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.taintwise.analysis.replay.Recording;
import io.taintwise.analysis.replay.Timeline;
import io.taintwise.engine.MemoryMode;
import io.taintwise.fact.policy.RunOptions;
import io.taintwise.fact.value.Ref;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.report.Json;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Sources;
import io.taintwise.service.state.Fleet;
import io.taintwise.service.store.HistoryReader;
import io.taintwise.service.store.PrivateFiles;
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
import org.jspecify.annotations.Nullable;

/**
 * A {@link Recording} in a temporary file, since it holds a whole fleet. Each line has a word, a
 * tab and its content. Over HTTP a {@link Header} goes first.
 */
public final class RecordingFile implements Recording, AutoCloseable {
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
      List<Timeline.Outcome> outcomes) {}

  private static final String END = "end\t";

  private final FileChannel file;
  private final Header header;

  private RecordingFile(FileChannel file, Header header) {
    this.file = file;
    this.header = header;
  }

  /** Copies it out of the store, so that the store is not held while it is played. */
  public static RecordingFile of(Fleet fleet, @Nullable Instant from, Instant until) {
    Instant now = fleet.now();
    Instant since =
        (from != null ? from : fleet.store().history().earliest(now).orElse(until))
            .truncatedTo(ChronoUnit.SECONDS);
    List<Revision> revisions = new ArrayList<>();
    FileChannel file =
        written(
            fleet.store().spoolFolder(),
            out -> fleet.store().readHistory(since, until, now, new Lines(out, revisions)),
            true);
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
            revisions,
            List.of()));
  }

  /** Reads what {@link #send} wrote. */
  public static RecordingFile receive(InputStream in) throws IOException {
    ByteArrayOutputStream first = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      first.write(next);
    }
    Header sent = StoredForms.parse(first.toString(UTF_8), Header.class);
    // Rules are code, so none is taken from a server.
    return new RecordingFile(
        written(FileUtils.getTempDirectory().toPath(), in::transferTo, false),
        withoutRules(sent, sent.outcomes()));
  }

  private interface Writing {
    void to(OutputStream out) throws IOException;
  }

  private static FileChannel written(Path folder, Writing writing, boolean ends) {
    FileChannel file = null;
    boolean whole = false;
    try {
      file = PrivateFiles.openSpool(folder, "history");
      // Closing the stream would close the file, and so delete it.
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
      writing.to(out);
      out.write((ends ? END + "\n" : "").getBytes(UTF_8));
      out.flush();
      whole = true;
      return file;
    } catch (IOException | UncheckedIOException fault) {
      throw new Refusal(
          Refusal.Cause.STORAGE,
          Problem.at(
              folder.toString(), 0, "cannot take a copy of the history: " + fault.getMessage()));
    } finally {
      if (!whole) {
        IOUtils.closeQuietly(file);
      }
    }
  }

  /** Without the rule files. */
  public void send(List<Timeline.Outcome> outcomes, OutputStream out) throws IOException {
    out.write(Json.bytes(withoutRules(header, outcomes)));
    out.write('\n');
    fromStart().transferTo(out);
  }

  /** Each reader has a position of its own, and leaves the file open. */
  private InputStream fromStart() {
    return new InputStream() {
      private long position;

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = file.read(ByteBuffer.wrap(bytes, offset, length), position);
        position += Math.max(0, count);
        return count;
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }
    };
  }

  private static Header withoutRules(Header whole, List<Timeline.Outcome> outcomes) {
    return new Header(
        whole.release(),
        whole.since(),
        whole.until(),
        whole.partial(),
        whole.descheduleSeconds(),
        whole.maxFactAgeSeconds(),
        whole.enforced(),
        whole.mode(),
        whole.revisions().stream()
            .map(
                each ->
                    new Revision(
                        new Sources(each.sources().builtIn(), List.of(), each.sources().policies()),
                        each.rulesDigest()))
            .toList(),
        outcomes);
  }

  private record Lines(OutputStream out, List<Revision> revisions)
      implements HistoryReader.Listener {
    @Override
    public void at(Instant time) {
      line("at\t" + time, new byte[0]);
    }

    @Override
    public void rules(Sources sources) {
      line("revision\t" + revisions.size(), new byte[0]);
      revisions.add(Revision.of(sources));
    }

    @Override
    public void object(String ref, byte[] json) {
      line("object\t" + ref + "\t", json);
    }

    @Override
    public void remember(StoredForms.StoredEntry entry) {
      line("memory\t", Json.bytes(entry));
    }

    private void line(String start, byte[] rest) {
      try {
        out.write(start.getBytes(UTF_8));
        out.write(rest);
        out.write('\n');
      } catch (IOException fault) {
        throw new UncheckedIOException(fault);
      }
    }
  }

  @Override
  public void play(Listener listener) {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(fromStart(), UTF_8), 1 << 16)) {
      for (String line = lines.readLine(); !END.equals(line); line = lines.readLine()) {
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

  public Header header() {
    return header;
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
