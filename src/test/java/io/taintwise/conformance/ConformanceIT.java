package io.taintwise.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Replays every recorded case against the packaged server. */
class ConformanceIT {
  private static Served server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new Served(folder).ready();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  Stream<DynamicTest> agreesWithUpstream() {
    List<ConformanceCase> cases = ConformanceCase.all();
    assertThat(cases).hasSize(2042);
    return cases.stream()
        .map(
            each ->
                dynamicTest(
                    each.id(),
                    () ->
                        Judge.evaluation(
                            each,
                            server
                                .post(
                                    "/v1/evaluate?now=" + each.now(),
                                    ConformanceCase.asList(each.objects()))
                                .json())));
  }
}
