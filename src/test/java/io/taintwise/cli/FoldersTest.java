package io.taintwise.cli;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest {
  private static final String WEB =
      "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {template: {spec: {tolerations: [%s]}}}\n";
  private static final String SETTINGS =
      "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {level: %s}\n";

  @TempDir Path repo;

  private Path write(String file, String text) {
    return Fixtures.write(repo.resolve(file), text);
  }

  @BeforeEach
  void addFleet() {
    write("fleet.yaml", node("a", "{key: k, effect: NoExecute}") + pod("p", "a", ""));
  }

  @Test
  void whatIsPlainlyNoManifestIsCountedAndListed() {
    write("package.json", "{\"name\": \"x\", \"scripts\": {}}");
    write("tsconfig.json", "{\"a\": 1, // a comment\n}");
    write("ci/workflow.yml", "on: [push]\njobs: {build: {steps: [{run: '${{ x }}'}]}}\n");
    write("patch.yaml", "- op: add\n  path: /spec/replicas\n  value: 2\n");
    write("playbook.yaml", "- hosts: {{ all }}\n");
    write("values.yaml", "kind: Deployment\nreplicas: 2\n");
    write("errors.json", "[\"forbidden\"]");
    write("empty.yaml", "");

    Run run = Run.of("eval", repo, "--strict");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("Pod/shop/p");
    assertThat(run.err()).isEqualTo("passed over 8 files; --list-skipped says which, and why\n");
    assertThat(Run.of("eval", repo, "--list-skipped").err())
        .contains("playbook.yaml: not a manifest");
    assertThat(Run.of("check", repo, "--strict").status()).isZero();
    assertThat(Run.of("eval", repo.resolve("playbook.yaml")).status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "apiVersion: v1\nkind: Node\nmetadata: {name: b\n",
        "apiVersion: v1\nkind: node\nmetadata: {name: b}\n",
        "kind: Node\nmetadata: {name: b}\n",
        "apiVersion: v1\nmetadata: {name: b}\n",
        "apiVersion: v1\nitems:\n- metadata: {name: b}\n",
        "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [{",
        "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {{ .Name }}\n",
        "apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: {name: b}\nspec: {template: {spec: {taints: [{key: k}]}}}\n",
        "deschedulerPolicy: {profiles: [{plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}}]}\n"
      })
  void aBrokenManifestThatIsDecidedOnIsStillAnError(String text) {
    write("deep/broken.yaml", text);
    Run run = Run.of("eval", repo);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("broken.yaml:");
    assertThat(Run.of("check", repo).status()).isEqualTo(1);
  }

  @Test
  void globsAndIgnoreFilesLeaveOutMore() {
    String broken = "apiVersion: v1\nkind: Node\n";
    List.of("old/a.yaml", "apps/x/b.tmpl.yaml", "apps/c.yaml", "top.tmpl.yaml")
        .forEach(file -> write(file, broken));
    write("apps/kept.tmpl.yaml", node("kept", ""));
    write(".taintwiseignore", "\uFEFF# retired\r\nold/\r\n**/*.tmpl.yaml\r\n!kept.tmpl.yaml\r\n");
    assertThat(Run.of("eval", repo).err()).contains("apps/c.yaml:").doesNotContain("old/", "tmpl");
    assertThat(Run.of("eval", repo, "--exclude", "apps/c.yaml").out()).contains("2 Node");
    assertThat(Run.of("eval", repo.resolve("apps"), "--exclude", "c.*").out()).contains("1 Node");
    assertThat(Run.of("eval", repo, "--exclude", "[").err())
        .contains("--exclude: `[` is not a glob");
  }

  @Test
  void eachDoubleStarStandsForAnyNumberOfFoldersOnItsOwn() {
    List.of("a/tmp", "a/b/tmp", "x/a/tmp", "x/a/b/c/tmp")
        .forEach(folder -> write(folder + "/bad.yaml", "apiVersion: v1\nkind: Node\n"));
    write("x/tmp/kept.yaml", node("kept", ""));
    write(".taintwiseignore", "**/a/**/tmp\n");
    assertThat(Run.of("eval", repo).status()).isZero();
    assertThat(Run.of("eval", repo, "-o", "json").out()).contains("Node/kept");
  }

  @Test
  void aKustomizationOrAChartIsNotItsFiles() {
    write("base/kustomization.yaml", "resources: [web.yaml]\n");
    write("base/web.yaml", WEB.formatted(""));
    write("prod/kustomization.yaml", "resources: [../base]\npatches: [{path: web.yaml}]\n");
    write("prod/web.yaml", WEB.formatted("{key: k, operator: Exists}"));
    write("chart/Chart.yaml", "apiVersion: v2\nname: x\n");
    write("chart/templates/web.yaml", WEB.replace("web", "{{ .Release.Name }}"));

    Run run = Run.of("eval", repo, "--strict");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains(
            "`kubectl kustomize " + repo.resolve("prod") + "`",
            "`helm template " + repo.resolve("chart") + "`")
        .doesNotContain("kustomize " + repo.resolve("base"));
    assertThat(
            Run.of(
                    "plan",
                    repo.resolve("fleet.yaml"),
                    "--with",
                    repo.resolve("prod"),
                    "--with",
                    repo.resolve("base"))
                .out())
        .contains("has a kustomization");
    assertThat(Run.of("eval", repo.resolve("prod/kustomization.yaml"), "--strict").status())
        .isEqualTo(1);
  }

  @Test
  void copiesMayDifferOnlyIfNoRuleReadsThem(@TempDir Path rules) {
    write("one/settings.yaml", SETTINGS.formatted("low"));
    write("two/settings.yaml", SETTINGS.formatted("high"));
    assertThat(Run.of("eval", repo, "--strict").status()).isZero();

    Fixtures.write(
        rules.resolve("mine.drl"), "rule \"mine\" when Resource(kind == \"ConfigMap\") then end");
    assertThat(Run.of("eval", repo, "--rules", rules).err())
        .contains("ConfigMap/settings: is given twice");

    write("one/web.yaml", WEB.formatted(""));
    write("two/web.yaml", WEB.formatted("{operator: Exists}"));
    assertThat(Run.of("eval", repo).err())
        .contains("Deployment/default/web: is given twice", "--exclude");
  }

  @Test
  void gzipGivesTheSameAnswerAndACutOneNone() throws IOException {
    String plain = Run.of("eval", repo, "--now", Fixtures.NOON).out();
    byte[] zipped = Fixtures.gzip(Fixtures.read(repo.resolve("fleet.yaml")));
    Files.delete(repo.resolve("fleet.yaml"));
    Files.write(repo.resolve("fleet.yaml.gz"), zipped);
    assertThat(Run.of("eval", repo, "--now", Fixtures.NOON).out()).isEqualTo(plain);

    Files.write(repo.resolve("fleet.yaml.gz"), Arrays.copyOf(zipped, zipped.length - 10));
    assertThat(Run.of("eval", repo).err()).contains("fleet.yaml.gz: cannot be read");
    Files.write(
        repo.resolve("fleet.yaml.gz"), Fixtures.gzip("{\"kind\": \"Node\"" + " ".repeat(20 << 20)));
    assertThat(Run.of("eval", repo.resolve("fleet.yaml.gz")).err()).contains("larger than 8 MiB");
  }

  @Test
  void theLogsOfADumpAreLeftOut() {
    String header = " logs for container c of pod shop/p ====\n";
    String dump =
        "{\n    \"kind\": \"NodeList\",\n    \"apiVersion\": \"v1\",\n    \"items\": [{\"metadata\": {\"name\": \"a\"}}]\n}\n"
            + "==== START"
            + header
            + "{\"kind\": \"Node\", \"apiVersion\": \"v1\", \"metadata\": {\"name\": \"logged\"}}\n---\n"
            + "x".repeat(200_000)
            + "no line end==== END"
            + header
            + "{\"kind\": \"PodList\", \"apiVersion\": \"v1\", \"items\": [{\"metadata\": {\"name\": %s}}]}\n"
            + "Cluster info dumped to standard output\n";
    assertThat(Run.withInput(dump.formatted("\"p\""), "eval").out()).contains("1 Node, 1 Pod");
    assertThat(Run.withInput(dump.formatted("1"), "eval").err()).contains("standard input:10:");
    assertThat(Run.withInput(dump.substring(0, 1000), "eval").err()).contains("cut off");
  }
}
