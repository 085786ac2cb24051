package io.taintwise.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.problem.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The service keeps every field of an object, and a command only those that it reads. */
class KeepingWholeTest {
  private static final String NODE =
      "{\"apiVersion\":\"v1\",\"kind\":\"Node\",\"metadata\":{\"name\":\"a\"},%s}";

  @Test
  void fieldsThatNoFactNeedsAreKept() {
    String json =
        NODE.formatted(
            "\"status\":{\"images\":[{\"names\":[\"x\"],\"sizeBytes\":1}]},\"other\":{\"a\":[1,{\"b\":null}]}");
    List<String> kept = new ArrayList<>();
    new ManifestReader()
        .keepingWhole((object, whole) -> kept.add(new String(whole.json(), UTF_8)))
        .read("a.json", json.getBytes(UTF_8));
    assertThat(kept).containsExactly(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"spec\":{\"taint\":[{\"key\":\"k\",\"effect\":\"NoExecute\"}]}",
        "\"spec\":{\"taints\":[{\"key\":\"k\",\"efect\":\"NoExecute\"}]}",
        "\"spec\":{\"taints\":[],\"taints\":[{\"key\":\"k\",\"effect\":\"NoExecute\"}]}",
        "\"spec\":{},\"spec\":{\"unschedulable\":true}",
        "\"taints\":[{\"key\":\"k\",\"effect\":\"NoExecute\"}]"
      })
  void bothTellOfTheSameMistakes(String rest) {
    byte[] json = NODE.formatted(rest).getBytes(UTF_8);
    assertThat(told(new ManifestReader().keepingWhole((object, whole) -> {}), json))
        .isNotEmpty()
        .isEqualTo(told(new ManifestReader(), json));
  }

  private static List<String> told(ManifestReader reader, byte[] json) {
    try {
      return reader.read("a.json", json).finish().objects().values().stream()
          .flatMap(each -> each.warnings().stream())
          .map(Object::toString)
          .toList();
    } catch (Refusal refused) {
      return refused.problems().stream().map(Object::toString).toList();
    }
  }
}
