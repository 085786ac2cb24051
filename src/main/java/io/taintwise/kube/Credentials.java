package io.taintwise.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.Config;
import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import io.taintwise.problem.Spelling;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the API server is and who asks it. Nothing falls back on a kubeconfig or an address that no
 * flag named.
 */
public final class Credentials {
  private Credentials() {}

  /** With no context, uses the file's current one. */
  // No other call takes both the decoded text and the path that relative certificate paths start
  // from.
  @SuppressWarnings("removal")
  public static Config fromKubeconfig(Path file, @Nullable String context) {
    List<Value> documents = Documents.whole(file.toString(), Folders.bytes(file));
    if (documents.size() != 1) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          Problem.at(file.toString(), 0, "is not a kubeconfig: it must hold one document"));
    }
    FieldProblems findings = new FieldProblems(file.toString());
    Field root = Field.root(documents.get(0), findings);
    String chosen = context != null ? context : root.get("current-context").text();
    if (chosen.isEmpty()) {
      root.get("current-context").error("is not set; name a context with --context");
    } else {
      named(root.get("contexts"), chosen)
          .flatMap(entry -> named(root.get("clusters"), entry.get("context").get("cluster").text()))
          .ifPresent(entry -> requireAddress(entry.get("cluster").get("server")));
    }
    if (!findings.errors().isEmpty()) {
      throw new Refusal(Refusal.Cause.INVALID, findings.errors());
    }
    try {
      return Config.fromKubeconfig(
          chosen, new String(documents.get(0).json(), UTF_8), file.toAbsolutePath().toString());
    } catch (RuntimeException unusable) {
      // The library's message may quote the file, which holds secrets.
      throw new Refusal(
          Refusal.Cause.INVALID,
          Problem.at(file.toString(), 0, "cannot be used; does `kubectl --kubeconfig` accept it?"));
    }
  }

  /** The service account of the pod that this runs in. */
  public static Config inCluster() {
    if (System.getenv("KUBERNETES_SERVICE_HOST") == null
        || System.getenv("KUBERNETES_SERVICE_PORT") == null) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "--in-cluster works only inside a pod: KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not set");
    }
    System.setProperty(Config.KUBERNETES_AUTH_TRYKUBECONFIG_SYSTEM_PROPERTY, "false");
    return Config.autoConfigure(null);
  }

  private static void requireAddress(Field server) {
    if (!server.text().matches("https?://\\S+")) {
      server.error("must be the API server's address, such as https://host:6443");
    }
  }

  private static Optional<Field> named(Field list, String name) {
    Optional<Field> found =
        list.items().stream().filter(entry -> entry.get("name").text().equals(name)).findFirst();
    if (found.isEmpty()) {
      list.error(
          "has no entry named `"
              + name
              + "`"
              + Spelling.suggestion(name, list.each(entry -> entry.get("name").text())));
    }
    return found;
  }
}
