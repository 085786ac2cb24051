package io.taintwise.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.taintwise.fact.value.Ref;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Writes answers with Jackson. A record's component names are the public field names. */
public final class Json {
  /** Made at first use, which a command that prints text never gets to. */
  private static final class Mapper {
    static final ObjectMapper INSTANCE = configure(new ObjectMapper());
  }

  private Json() {}

  /** Leaves out nulls, and writes references, times and enums as users write them. */
  public static ObjectMapper configure(ObjectMapper mapper) {
    return mapper
        .registerModule(
            new SimpleModule("taintwise")
                .addSerializer(Ref.class, ToStringSerializer.instance)
                .addSerializer(Instant.class, ToStringSerializer.instance))
        .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)
        .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);
  }

  /**
   * Jackson takes a while to get ready for a type, which a command can spend while the rules load.
   */
  public static void prepare(Class<?> type) {
    CompletableFuture<ObjectWriter> unused =
        CompletableFuture.supplyAsync(() -> Mapper.INSTANCE.writerFor(type));
  }

  public static ObjectNode object() {
    return Mapper.INSTANCE.createObjectNode();
  }

  /** For an answer that is written as it is read. */
  public static JsonGenerator generator(OutputStream stream) throws IOException {
    return Mapper.INSTANCE.createGenerator(stream);
  }

  public static void pretty(OutputStream stream, Object answer) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    DefaultPrettyPrinter printer = new DefaultPrettyPrinter(separators);
    printer.indentArraysWith(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    try {
      Mapper.INSTANCE.writer(printer).writeValue(stream, answer);
      stream.write('\n');
      stream.flush();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  public static void yaml(OutputStream stream, Object answer) {
    YAMLMapper mapper = new YAMLMapper().disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER);
    mapper.disable(YAMLGenerator.Feature.SPLIT_LINES);
    Uncheck.run(() -> configure(mapper).writeValue(stream, answer));
  }

  public static byte[] bytes(Object answer) {
    return Uncheck.get(() -> Mapper.INSTANCE.writeValueAsBytes(answer));
  }

  public static String text(Object answer) {
    return new String(bytes(answer), UTF_8);
  }

  /** A missing node when the bytes are not JSON. */
  public static JsonNode parse(byte[] bytes) {
    try {
      return Mapper.INSTANCE.readTree(bytes);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  /** Null for an empty text, so that its field is left out. */
  public static @Nullable String unlessEmpty(String text) {
    return text.isEmpty() ? null : text;
  }
}
