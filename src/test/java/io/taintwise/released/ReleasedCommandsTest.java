package io.taintwise.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.testing.Run;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReleasedCommandsTest {
  @TestFactory
  Stream<DynamicTest> everyFlagIsStillThere() {
    return Released.lines("flags.jsonl").stream()
        .map(
            each ->
                dynamicTest(
                    each.get("command").asText(),
                    () ->
                        assertThat(
                                Run.of(each.get("command").asText(), "--help")
                                    .out()
                                    .split("[^\\w-]+", -1))
                            .containsAll(Released.texts(each.get("flags")))));
  }

  @TestFactory
  Stream<DynamicTest> everyStatusAndFieldIsStillThere() {
    return Released.lines("commands.jsonl").stream()
        .map(
            each ->
                dynamicTest(
                    each.get("command").asText(),
                    () -> {
                      Run run = Run.of((Object[]) each.get("command").asText().split(" ", -1));
                      assertThat(run.status()).as(run.err()).isEqualTo(each.get("status").asInt());
                      assertThat(Released.fields(run.json()))
                          .containsAll(Released.texts(each.get("fields")));
                    }));
  }
}
