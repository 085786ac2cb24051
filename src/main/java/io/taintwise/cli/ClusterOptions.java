package io.taintwise.cli;

import io.taintwise.kube.ApiServer;
import io.taintwise.kube.Credentials;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which API server a command reads. None is contacted unless one of these is given. */
final class ClusterOptions {
  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "Read the objects from this file's API server.")
  private @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context. Default: its current one.")
  private @Nullable String context;

  @Option(
      names = "--in-cluster",
      description = "Read the objects from the API server of the pod that this runs in.")
  private boolean inCluster;

  boolean isGiven() {
    if (context != null && kubeconfig == null) {
      throw Taintwise.misuse("--context needs --kubeconfig");
    }
    if (inCluster && kubeconfig != null) {
      throw Taintwise.misuse("give --kubeconfig or --in-cluster, not both");
    }
    return inCluster || kubeconfig != null;
  }

  ApiServer connect() {
    return new ApiServer(
        kubeconfig == null
            ? Credentials.inCluster()
            : Credentials.fromKubeconfig(kubeconfig, context));
  }
}
