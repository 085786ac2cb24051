package io.taintwise.kube.access;

import io.taintwise.manifest.Folders;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.problem.Refusal;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an API server is, and who asks it.
 *
 * @param authorities PEM certificates; empty for the system's
 * @param tlsName the name that its certificate must have; empty for that in {@code server}
 * @param headers those that make a request act as someone else
 */
public record Endpoint(
    URI server,
    String authorities,
    boolean insecure,
    String tlsName,
    @Nullable URI proxy,
    String namespace,
    Map<String, List<String>> headers,
    Login login) {
  private static final Path ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

  /** The service account of the pod that this runs in. */
  public static Endpoint inCluster(Map<String, String> env) {
    String host = env.get("KUBERNETES_SERVICE_HOST");
    String port = env.get("KUBERNETES_SERVICE_PORT");
    if (host == null || port == null) {
      throw new Refusal(
          Refusal.Cause.UNREADABLE,
          "--in-cluster works only inside a pod: KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT are not set");
    }
    URI server =
        URI.create("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
    return new Endpoint(
        server,
        textOf(ACCOUNT.resolve("ca.crt")),
        false,
        "",
        Proxies.fromEnvironment(server, env),
        textOf(ACCOUNT.resolve("namespace")),
        Map.of(),
        Login.ofTokenFile(ACCOUNT.resolve("token"), "", ""));
  }

  static String textOf(Path file) {
    return Text.decode(Folders.bytes(file)).strip();
  }

  /** Without a slash at the end. */
  public String address() {
    return server.toString().replaceFirst("/+$", "");
  }

  // The proxy's address may hold a password.
  @Override
  public String toString() {
    return address();
  }
}
