package io.taintwise.cli;

import static io.taintwise.testing.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Packaged;
import io.taintwise.testing.Run;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real kustomize and helm. */
@Tag("live")
class RenderIT {
  private static final String WEB =
      "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: %s}\nspec: {template: {spec: {tolerations: %s}}}\n";

  @Test
  void whatIsRenderedCountsInPlaceOfTheFiles(@TempDir Path repo) {
    Map.of(
            "fleet.yaml", node("a", "{key: k, effect: NoSchedule}"),
            "base/kustomization.yaml", "resources: [web.yaml]\n",
            "base/web.yaml", WEB.formatted("web", "[]"),
            "-prod/kustomization.yaml", "resources: [../base]\npatches: [{path: web.yaml}]\n",
            "-prod/web.yaml", WEB.formatted("web", "[{key: k, operator: Exists}]"),
            "my chart/Chart.yaml", "apiVersion: v2\nname: cart\nversion: 1.0.0\n",
            "my chart/templates/cart.yaml", WEB.formatted("'{{ .Chart.Name }}'", "[]"))
        .forEach((file, text) -> Fixtures.write(repo.resolve(file), text));
    assertThat(Packaged.run(repo, "eval", ".").out())
        .contains("Deployment/default/web may not")
        .doesNotContain("cart");

    Run rendered = Packaged.run(repo, "eval", ".", "--render", "--strict");
    assertThat(rendered.status()).as(rendered.err()).isZero();
    assertThat(rendered.out())
        .contains("2 Deployment", "Deployment/default/cart may not")
        .doesNotContain("web may not");

    Fixtures.write(repo.resolve("base/kustomization.yaml"), "resources: [lost.yaml]\n");
    Run failed = Packaged.run(repo, "eval", ".", "--render");
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("./-prod", "lost.yaml");
  }
}
