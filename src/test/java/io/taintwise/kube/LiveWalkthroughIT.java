package io.taintwise.kube;

import io.taintwise.testing.Walkthrough;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("live")
class LiveWalkthroughIT {
  @Test
  void thePagesThatNeedAClusterAreTrue(@TempDir Path folder) throws IOException {
    try (ControlPlane plane = new ControlPlane(folder, false, "deploy/watch")) {
      plane.addNode("a", "");
      plane.addNode("b", "");
      plane.addPod("web", "a", "");
      Path admin = folder.resolve("kubeconfig");
      for (String page : Walkthrough.NEED_A_CLUSTER) {
        new Walkthrough(Files.createTempDirectory(folder, "reader"))
            .replacing("~/.kube/config", admin)
            .withVariable("KUBECONFIG", admin)
            .withVariable("KUBECACHEDIR", folder.resolve("cache"))
            .follow(page);
      }
    }
  }
}
