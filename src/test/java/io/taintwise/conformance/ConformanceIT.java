package io.taintwise.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.taintwise.testing.ConformanceCase;
import io.taintwise.testing.Served;
import java.net.URLEncoder;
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

  /** {@link LandingTest} has them all, so a tenth shows that the routes give the same. */
  @TestFactory
  Stream<DynamicTest> agreesWithTheSchedulers() {
    return ConformanceCase.landing().stream()
        .filter(each -> each.id().endsWith("0"))
        .map(
            each ->
                dynamicTest(
                    each.id(),
                    () -> {
                      String body = ConformanceCase.asList(each.objects());
                      LandingJudge.judge(
                          each,
                          workload ->
                              server
                                  .post("/v1/where/" + workload + "?now=" + each.now(), body)
                                  .json(),
                          taints -> {
                            server.send("PUT", "/v1/facts?force=true", body);
                            return server
                                .post(
                                    "/v1/plan?"
                                        + taints.stream()
                                            .map(
                                                taint -> "taint=" + URLEncoder.encode(taint, UTF_8))
                                            .collect(joining("&")),
                                    "")
                                .json();
                          });
                    }));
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
