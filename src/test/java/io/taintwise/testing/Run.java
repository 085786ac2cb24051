package io.taintwise.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.taintwise.cli.Streams;
import io.taintwise.cli.Taintwise;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** One command, run in this process. */
public record Run(int status, String out, String err) {
  public static Run of(Object... args) {
    return withInput("", args);
  }

  public static Run withInput(String input, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Taintwise.run(
            new Streams(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8)),
            Stream.of(args).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public JsonNode json() {
    return Fixtures.json(out);
  }
}
