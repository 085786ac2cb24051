package io.taintwise.fact;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.fact.value.Ref;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefTest {
  @Test
  void referencesSortAsTheirWrittenFormsDo() {
    List<Ref> refs =
        Stream.of("Pod", "Pod.x")
            .flatMap(
                kind ->
                    Stream.of("", "a", "a-1", "a1", "a12", "b")
                        .flatMap(
                            namespace ->
                                Stream.of("a", "a-", "z")
                                    .map(name -> new Ref(kind, namespace, name))))
            .toList();

    for (Ref one : refs) {
      for (Ref other : refs) {
        assertThat(Integer.signum(one.compareTo(other)))
            .as("%s, %s", one, other)
            .isEqualTo(Integer.signum(one.toString().compareTo(other.toString())));
      }
    }
  }
}
