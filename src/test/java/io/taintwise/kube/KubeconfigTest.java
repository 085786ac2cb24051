package io.taintwise.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taintwise.fact.value.Ref;
import io.taintwise.kube.access.Endpoint;
import io.taintwise.kube.access.Kubeconfig;
import io.taintwise.problem.Refusal;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.MockApiServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KubeconfigTest {
  private static final String KUBECONFIG =
      """
      current-context: one
      clusters: [{name: one, cluster: {server: "%s", %s}}, {name: two, cluster: {server: "https://127.0.0.1:2"}}]
      contexts: [{name: one, context: {cluster: one, user: me}}, {name: second, context: {cluster: two, user: me}}]
      users: [{name: me, user: {%s}}]
      """;

  private final MockApiServer server =
      new MockApiServer(exchange -> MockApiServer.answer(exchange, 200, "{}"));

  @TempDir Path folder;

  @AfterEach
  void close() {
    server.close();
  }

  private Endpoint endpoint(String text, String context) {
    return new Kubeconfig(List.of(Fixtures.write(folder.resolve("config"), text)))
        .endpoint(context, Map.of("KUBERNETES_MASTER", "https://127.0.0.1:3"));
  }

  private ApiServer connect(String cluster, String user) {
    return new ApiServer(endpoint(KUBECONFIG.formatted(server.url(), cluster, user), null));
  }

  private List<String> header(ApiServer client, String name) {
    client.get(Ref.node("a"));
    return server.requests.get(server.requests.size() - 1).getRequestHeaders().get(name);
  }

  @Test
  void usesTheNamedContextOrTheCurrentOneAndNeverAnotherServer() {
    String text = KUBECONFIG.formatted("https://127.0.0.1:1", "", "token: hush");
    assertThat(endpoint(text, "second").address()).isEqualTo("https://127.0.0.1:2");
    assertThat(endpoint("\uFEFF" + text.replace("\n", "\r\n"), null).address())
        .isEqualTo("https://127.0.0.1:1");
    assertThatThrownBy(() -> endpoint(text, "secnod"))
        .hasMessageContaining("did you mean `second`");
    assertThatThrownBy(() -> endpoint(text.replace("current-context: one", ""), null))
        .hasMessageContaining("--context");
    assertThatThrownBy(() -> endpoint(text.replace("server:", "host:"), null))
        .hasMessageContaining("cluster.server");
    assertThatThrownBy(() -> endpoint("", null)).hasMessageContaining("is not a kubeconfig");
    assertThatThrownBy(() -> endpoint(text.replace("{token: hush}", "hush"), null))
        .isInstanceOf(Refusal.class)
        .hasMessageNotContaining("hush");
  }

  @Test
  void ofSeveralFilesTheFirstWins() {
    Path first =
        Fixtures.write(
            folder.resolve("a/config"),
            "{contexts: [{name: mixed, context: {cluster: two, user: me, namespace: ops}}], users: [{name: me, user: {tokenFile: token}}]}");
    Path second =
        Fixtures.write(
            folder.resolve("b/config"), KUBECONFIG.formatted(server.url(), "", "token: other"));
    Fixtures.write(folder.resolve("a/token"), "mine\n");

    Endpoint endpoint =
        Kubeconfig.usual(
                Map.of("KUBECONFIG", first + ":" + folder.resolve("missing") + ":" + second))
            .endpoint("mixed", Map.of());
    assertThat(
            List.of(
                endpoint.address(), endpoint.namespace(), endpoint.login().proof().authorization()))
        .containsExactly("https://127.0.0.1:2", "ops", "Bearer mine");
  }

  @Test
  void actsAsWhoItSaysWithTheTokenThatIsInTheFileNow() {
    Fixtures.write(folder.resolve("token"), "old");
    try (ApiServer client =
        connect(
            "",
            "tokenFile: token, as: viewer, as-groups: [a, b], as-user-extra: {example.com/why: [audit]}")) {
      assertThat(header(client, "Impersonate-User")).containsExactly("viewer");
      assertThat(header(client, "Impersonate-Group")).containsExactly("a", "b");
      assertThat(header(client, "Impersonate-Extra-example.com%2Fwhy")).containsExactly("audit");
      Fixtures.write(folder.resolve("token"), "new");
      assertThat(header(client, "Authorization")).containsExactly("Bearer new");
    }
  }

  @Test
  void anExecPluginGetsItsInfoMayChatterAndRunsOnce() {
    Path plugin =
        Fixtures.write(
            folder.resolve("login"),
            """
        #!/bin/sh
        echo "logging in" >&2
        echo "$KUBERNETES_EXEC_INFO" >>"$LOG"
        echo '{"kind":"ExecCredential","status":{"token":"'"$1"'"}}'
        """);
    assertThat(plugin.toFile().setExecutable(true)).isTrue();
    try (ApiServer client =
        connect(
            "",
            "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./login, args: [cloud], provideClusterInfo: true, env: [{name: LOG, value: '"
                + folder.resolve("log")
                + "'}]}")) {
      assertThat(List.of(header(client, "Authorization"), header(client, "Authorization")))
          .containsOnly(List.of("Bearer cloud"));
    }
    assertThat(Fixtures.read(folder.resolve("log")).lines())
        .singleElement()
        .asString()
        .contains("\"interactive\":false", server.url());
  }

  @Test
  void aFailingExecPluginIsNotRunForEveryRequest() {
    Path plugin =
        Fixtures.write(folder.resolve("login"), "#!/bin/sh\necho ran >>\"$0.log\"\nexit 7\n");
    assertThat(plugin.toFile().setExecutable(true)).isTrue();
    try (ApiServer client =
        connect("", "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./login}")) {
      assertThatThrownBy(() -> client.get(Ref.node("a"))).hasMessageContaining("status 7");
      assertThatThrownBy(() -> client.get(Ref.node("a"))).hasMessageContaining("status 7");
    }
    assertThat(Fixtures.read(folder.resolve("login.log"))).hasLineCount(1);
  }

  @Test
  void goesThroughItsProxy() {
    try (MockApiServer proxy =
            new MockApiServer(exchange -> MockApiServer.answer(exchange, 200, "{}"));
        ApiServer client = connect("proxy-url: '" + proxy.url() + "'", "")) {
      client.get(Ref.node("a"));

      assertThat(proxy.requests)
          .extracting(each -> each.getRequestURI().toString())
          .containsExactly(server.url() + "/api/v1/nodes/a");
      assertThat(server.requests).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      https://api.example.com | ''            | true
      https://api.example.com | .example.com  | false
      https://192.0.2.7       | 192.0.2.0/24  | false
      https://192.0.2.7       | 10.0.0.0/8    | true
      https://127.0.0.1       | ''            | false
      """)
  void takesTheEnvironmentsProxyAsKubectlDoes(String address, String noProxy, boolean proxied) {
    Kubeconfig config =
        new Kubeconfig(
            List.of(
                Fixtures.write(folder.resolve("config"), KUBECONFIG.formatted(address, "", ""))));

    assertThat(
            config
                    .endpoint(null, Map.of("https_proxy", "127.0.0.1:3128", "NO_PROXY", noProxy))
                    .proxy()
                != null)
        .isEqualTo(proxied);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      proxy-url: 'https://me:hush@127.0.0.1' | ''                        | proxy-url
      novelty: hush                          | ''                        | novelty
      ''                                     | auth-provider: {name: gcp} | auth-provider
      ''                                     | as-groups: [a]            | user.as
      ''                                     | exec: {apiVersion: client.authentication.k8s.io/v1, command: c, interactiveMode: Always} | interactiveMode
      """)
  void refusesByNameWhatItCannotHonour(String cluster, String user, String field) {
    assertThatThrownBy(() -> connect(cluster, user))
        .hasMessageContaining(field)
        .hasMessageNotContaining("hush");
  }
}
