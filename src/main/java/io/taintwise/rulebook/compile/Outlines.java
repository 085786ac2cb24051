package io.taintwise.rulebook.compile;

import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Outlines rule files. Drools' parser is slow to load, so the build and the cache keep its results.
 */
public final class Outlines {
  private static final String ENTRY = "outline";

  private static final Map<String, Outline> SHIPPED = new ConcurrentHashMap<>();

  private Outlines() {}

  public static Outline of(SourceFile file, CompileCache cache) {
    return BuiltIn.isShipped(file)
        ? SHIPPED.computeIfAbsent(file.path(), first -> read(file, cache))
        : read(file, cache);
  }

  private static Outline read(SourceFile file, CompileCache cache) {
    String name = nameOf(file);
    byte[] bytes = BuiltIn.resource(resourceOf(name));
    if (bytes == null) {
      bytes = cache.read(name).get(ENTRY);
    }
    if (bytes == null) {
      bytes = parse(file);
      cache.write(name, Map.of(ENTRY, bytes));
    }
    return decode(file, bytes);
  }

  static String nameOf(SourceFile file) {
    return Text.digest(BuiltIn.stamp() + file.text(), 20) + ".outline";
  }

  static String resourceOf(String name) {
    return "taintwise/outlines/" + name;
  }

  static byte[] parse(SourceFile file) {
    List<Outline.Part> parts =
        RuleNetwork.withOwnClassLoader(() -> OutlineParser.parse(file.text()));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (Outline.Part part : parts) {
        out.writeUTF(part.kind().name());
        out.writeUTF(part.name());
        out.writeInt(part.start());
        out.writeInt(part.end());
      }
    } catch (IOException tooLong) {
      throw new Refusal(
          Refusal.Cause.RULES, Problem.at(file.shown(), 0, "a name or summary is too long"));
    }
    return bytes.toByteArray();
  }

  static Outline decode(SourceFile file, byte[] bytes) {
    List<Outline.Part> parts = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      while (in.available() > 0) {
        parts.add(
            new Outline.Part(
                PartKind.valueOf(in.readUTF()), in.readUTF(), in.readInt(), in.readInt()));
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return Outline.of(file, parts);
  }
}
