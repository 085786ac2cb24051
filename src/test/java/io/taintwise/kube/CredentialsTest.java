package io.taintwise.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.problem.Refusal;
import io.taintwise.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
  private static final String KUBECONFIG =
      """
      apiVersion: v1
      kind: Config
      current-context: one
      clusters: [{name: one, cluster: {server: "https://127.0.0.1:1"}}, {name: two, cluster: {server: "https://127.0.0.1:2"}}]
      contexts: [{name: one, context: {cluster: one, user: me}}, {name: second, context: {cluster: two, user: me}}]
      users: [{name: me, user: {token: hush}}]
      """;

  @TempDir Path folder;

  private String server(String kubeconfig, String context) {
    return Credentials.fromKubeconfig(Fixtures.write(folder.resolve("config"), kubeconfig), context)
        .getMasterUrl();
  }

  @Test
  void usesTheNamedContextOrTheCurrentOne() {
    assertThat(server(KUBECONFIG, "second")).startsWith("https://127.0.0.1:2");
    assertThat(server("\uFEFF" + KUBECONFIG.replace("\n", "\r\n"), null))
        .startsWith("https://127.0.0.1:1");
  }

  @Test
  void neverFallsBackOnAnotherServer() {
    assertThatThrownBy(() -> server(KUBECONFIG, "secnod"))
        .hasMessageContaining("did you mean `second`");
    assertThatThrownBy(() -> server(KUBECONFIG.replace("current-context: one", ""), null))
        .hasMessageContaining("--context");
    assertThatThrownBy(() -> server(KUBECONFIG.replace("server:", "host:"), null))
        .hasMessageContaining("cluster.server");
    assertThatThrownBy(() -> server("", null)).hasMessageContaining("is not a kubeconfig");
  }

  @Test
  void anErrorQuotesNoSecret() {
    assertThatThrownBy(() -> server(KUBECONFIG.replace("user: {token: hush}", "user: hush"), null))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("hush");
  }
}
