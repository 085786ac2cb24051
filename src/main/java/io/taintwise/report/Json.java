package io.taintwise.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A streaming writer for the public formats. Field names are spelled out, so that no rename can
 * change them.
 */
public final class Json {
  /** Writes the fields of one object. */
  public interface Body extends Consumer<Json> {}

  private interface Step {
    void run() throws IOException;
  }

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .build();

  private final JsonGenerator out;

  private Json(JsonGenerator out) {
    this.out = out;
  }

  public static void compact(OutputStream stream, Body body) {
    run(() -> write(JSON.createGenerator(stream), body));
  }

  public static void pretty(OutputStream stream, Body body) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    run(
        () -> {
          write(
              JSON.createGenerator(stream)
                  .setPrettyPrinter(
                      new DefaultPrettyPrinter(separators)
                          .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE)),
              body);
          stream.write('\n');
          stream.flush();
        });
  }

  public static void yaml(OutputStream stream, Body body) {
    run(() -> write(Yaml.FACTORY.createGenerator(stream), body));
  }

  /** Loaded only when YAML is asked for. */
  private static final class Yaml {
    static final JsonFactory FACTORY =
        YAMLFactory.builder()
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();
  }

  public static byte[] bytes(Body body) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    compact(bytes, body);
    return bytes.toByteArray();
  }

  public static String text(Body body) {
    return new String(bytes(body), UTF_8);
  }

  private static void write(JsonGenerator generator, Body body) throws IOException {
    try (generator) {
      new Json(generator).value(body);
    }
  }

  /**
   * Writes a number, a boolean, a {@link Body}, a collection, a map, or the text of anything else.
   * Null is left out.
   */
  public Json put(String name, @Nullable Object value) {
    if (value != null) {
      run(
          () -> {
            out.writeFieldName(name);
            value(value);
          });
    }
    return this;
  }

  public Json object(String name, Body body) {
    return put(name, body);
  }

  /** Leaves out an empty text. */
  public Json putAny(String name, String text) {
    return put(name, text.isEmpty() ? null : text);
  }

  public <T> Json each(String name, Iterable<T> items, BiConsumer<Json, T> fields) {
    run(
        () -> {
          out.writeArrayFieldStart(name);
          for (T item : items) {
            out.writeStartObject();
            fields.accept(this, item);
            out.writeEndObject();
          }
          out.writeEndArray();
        });
    return this;
  }

  /** Writes text that is JSON already. */
  public Json raw(String name, String json) {
    run(
        () -> {
          out.writeFieldName(name);
          out.writeRawValue(json);
        });
    return this;
  }

  /** Writes a list whose items are JSON already. */
  public Json rawList(String name, Consumer<Consumer<byte[]>> items) {
    run(
        () -> {
          out.writeArrayFieldStart(name);
          items.accept(item -> run(() -> out.writeRawValue(new String(item, UTF_8))));
          out.writeEndArray();
        });
    return this;
  }

  private void value(Object value) throws IOException {
    if (value instanceof Body body) {
      out.writeStartObject();
      body.accept(this);
      out.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        value(item);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      value((Body) json -> map.forEach((key, each) -> put(key.toString(), each)));
    } else if (value instanceof Double fraction) {
      out.writeNumber(fraction);
    } else if (value instanceof Number number) {
      out.writeNumber(number.longValue());
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else {
      out.writeString(value.toString());
    }
  }

  private static void run(Step step) {
    try {
      step.run();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
