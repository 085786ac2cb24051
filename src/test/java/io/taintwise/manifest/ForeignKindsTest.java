package io.taintwise.manifest;

import static io.taintwise.testing.Fixtures.node;
import static io.taintwise.testing.Fixtures.pod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.manifest.syntax.Documents;
import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Run;
import io.taintwise.testing.TestService;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Policies and workloads in the kinds of other projects. */
class ForeignKindsTest {
  private static final String FLEET =
      node("a", "{key: k, effect: NoSchedule}") + node("b", "") + pod("p", "a", "");
  private static final String POLICY =
      "{profiles: [{name: tidy, pluginConfig: [{name: RemovePodsViolatingNodeTaints}], plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}}]}";
  private static final String FLUX =
      "---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: tidy, namespace: ops}, spec: {chart: {spec: {chart: descheduler}}, %s}}\n";
  private static final String ARGO =
      "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: tidy}, spec: {%s}}\n";
  private static final String OPENSHIFT =
      "---\n{apiVersion: operator.openshift.io/v1, kind: KubeDescheduler, metadata: {name: cluster}, spec: {mode: Automatic, deschedulingIntervalSeconds: 60, %s}}\n";
  private static final String VALUES = "{deschedulerPolicy: " + POLICY + "}";

  static Stream<String> holders() {
    return Stream.of(
        "---\nkind: Deployment\ndeschedulerPolicy: " + POLICY + "\n",
        "---\ndescheduler: " + VALUES + "\n",
        FLUX.formatted("values: " + VALUES),
        ARGO.formatted("source: {chart: descheduler, helm: {valuesObject: " + VALUES + "}}"),
        ARGO.formatted(
            "sources: [{ref: x}, {path: charts/tidy, helm: {values: '" + VALUES + "'}}]"));
  }

  @ParameterizedTest
  @MethodSource("holders")
  void theDeschedulersPolicyCountsWhereverItIsKept(String holder) {
    Run run = Run.withInput(FLEET + holder, "eval", "--strict");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("Evictions: 1 due");
  }

  static Stream<Arguments> doubts() {
    return Stream.of(
        Arguments.of(
            FLUX.formatted("valuesFrom: [{kind: ConfigMap, name: x}], values: " + VALUES),
            1,
            "spec.valuesFrom: is not read"),
        Arguments.of(FLUX.formatted("values: {replicas: 1}"), 0, "chart's default profiles apply"),
        Arguments.of(
            FLUX.formatted("values: {deschedulerPolicy: {maxNoOfPodsToEvictTotal: 1}}"),
            0,
            "has no profiles"),
        Arguments.of(
            FLUX.formatted("values: {deschedulerPolicy: {strategies: {}}}"),
            0,
            "replace `strategies` by"),
        Arguments.of(
            ARGO.formatted("source: {chart: descheduler, helm: {valueFiles: [prod.yaml]}}"),
            0,
            "valueFiles: is not read"),
        Arguments.of(
            OPENSHIFT.formatted("profiles: [AffinityAndTaints]"),
            1,
            "only RemovePodsViolatingNodeTaints is evaluated"),
        Arguments.of(
            OPENSHIFT.formatted("profiles: [LongLifecycle]"), 0, "LongLifecycle is not evaluated"),
        Arguments.of(
            OPENSHIFT.formatted("profiles: [AffinityAndTaints], evictionLimits: {total: 0}"),
            0,
            "is evaluated"),
        Arguments.of(
            OPENSHIFT.formatted(
                "profiles: [AffinityAndTaints], profileCustomizations: {namespaces: {excluded: [shop]}}"),
            0,
            "is evaluated"),
        Arguments.of(
            "---\n{apiVersion: helm.cattle.io/v1, kind: HelmChart, metadata: {name: x}, spec: {valuesContent: 'deschedulerPolicy: {}'}}\n",
            0,
            "leaves out the deschedulerPolicy"),
        Arguments.of(
            "---\n{apiVersion: eksctl.io/v1alpha5, kind: ClusterConfig, metadata: {name: x}, nodeGroups: [{taints: [{key: k}]}]}\n",
            0,
            "leaves out its `taints`"),
        Arguments.of(
            "---\n{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, evictionHard: {a: b}}\n",
            0,
            "the KubeletConfiguration is not modelled"),
        Arguments.of(
            "---\n{apiVersion: remediation.medik8s.io/v1alpha1, kind: NodeHealthCheck, metadata: {name: x}}\n",
            0,
            "leaves out its policy"));
  }

  @ParameterizedTest
  @MethodSource("doubts")
  void whatCouldChangeTheAnswerIsSaid(String holder, int due, String warning) {
    Run run = Run.withInput(FLEET + holder, "eval", "--strict");
    assertThat(run.status()).as(run.err()).isEqualTo(1);
    assertThat(run.out()).contains("Evictions: " + due + " due");
    assertThat(run.err()).contains(warning);
  }

  @Test
  void aChartsDryRunEvictsNobody() {
    assertThat(
            Run.withInput(
                    FLEET + "---\ncmdOptions: {dry-run: true}\ndeschedulerPolicy: " + POLICY + "\n",
                    "eval")
                .out())
        .contains("0 due", "cmdOptions.dry-run");
  }

  @Test
  void ofTwoPoliciesOneMustBePicked() {
    String two =
        FLEET
            + FLUX.formatted("values: " + VALUES)
            + OPENSHIFT.formatted("profiles: [LongLifecycle]");
    assertThat(Run.withInput(two, "eval").err()).contains("is given twice", "--descheduler-policy");
    assertThat(Run.withInput(two, "eval", "--descheduler-policy", "HelmRelease/ops/tidy").out())
        .contains("1 due");
    assertThat(Run.withInput(two, "eval", "--descheduler-policy", "KubeDescheduler").out())
        .contains("0 due");
    assertThat(Run.withInput(two, "eval", "--descheduler-policy", "nothing").status()).isEqualTo(2);
  }

  @Test
  void theOldVersionGetsARecipeThatWorks() {
    String error =
        Run.withInput(
                "{apiVersion: descheduler/v1alpha1, kind: DeschedulerPolicy, strategies: {}}",
                "eval")
            .err();
    String profiles = StringUtils.substringBetween(error, " by `", "`").replace("…", "");
    assertThat(
            Run.withInput(
                    FLEET
                        + "---\napiVersion: descheduler/v1alpha2\nkind: DeschedulerPolicy\n"
                        + profiles
                        + "\n",
                    "eval",
                    "--strict")
                .out())
        .contains("1 due");
  }

  @ParameterizedTest
  @CsvSource({"argoproj.io/v1alpha1, Rollout", "apps/v1, ReplicaSet", "v1, ReplicationController"})
  void aControllerIsATemplateUnlessItHasAnOwner(String version, String kind, @TempDir Path rules) {
    String input =
        FLEET
            + "---\n{apiVersion: %s, kind: %s, metadata: {name: x}, spec: {replicas: 2, paused: true, template: {spec: {}}}}\n"
                .formatted(version, kind);
    Fixtures.write(
        rules.resolve("mine.drl"),
        """
        rule "mine" when Template(ref.kind == "%s", number("spec.replicas") == 2, flag("spec.paused"), $ref : ref) not Resource()
        then insertLogical(Warning.about($ref, "", "matched")); end
        """
            .formatted(kind));
    assertThat(
            Run.withInput(input, "where", kind + "/default/x", "-o", "json")
                .json()
                .get("landing")
                .toString())
        .isEqualTo("{\"Node/b\":2}");
    Run run = Run.withInput(input, "eval", "--rules", rules);
    assertThat(run.out()).contains(kind + "/default/x may not be placed");
    assertThat(run.err()).contains("/x: matched");
    assertThat(
            Run.withInput(
                    input.replace(
                        "{name: x}", "{name: x, ownerReferences: [{kind: Deployment, name: y}]}"),
                    "eval")
                .out())
        .doesNotContain("may not be placed");
  }

  @Test
  void whatAnEarlierReleaseStoredStillOpens() {
    ManifestReader reader = new ManifestReader();
    reader.readStored(
        "store",
        new ByteArrayInputStream(
            Documents.whole(
                    "",
                    ("{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: x}, spec: {template: {spec: {taints: [{}]}}}}\n"
                            + FLUX.formatted("values: {deschedulerPolicy: {profiles: 1}}"))
                        .getBytes(UTF_8))
                .stream()
                .map(each -> new String(each.json(), UTF_8))
                .collect(joining())
                .getBytes(UTF_8)));
    assertThat(reader.finish().objects().values())
        .hasSize(2)
        .first()
        .satisfies(pool -> assertThat(pool.warnings().toString()).contains("is not evaluated"));
  }

  @Test
  void aPolicyInAHelmReleaseSurvivesARestart(@TempDir Path folder) {
    try (TestService service = new TestService(folder)) {
      service.post(FLEET + FLUX.formatted("values: " + VALUES));
    }
    try (TestService service = new TestService(folder)) {
      assertThat(service.<Long>ask(fleet -> fleet.state().decisions().count())).isOne();
    }
  }

  @Test
  void aReadinessRuleAndAStartupTaintAreFollowed() {
    String faults = "src/test/resources/faults/";
    assertThat(
            Run.of("where", "Deployment/cafe/menu", faults + "readiness-rule-ignored.yaml").out())
        .contains("0/2 nodes", "readiness.k8s.io/disks");
    assertThat(Run.of("why", "Node/burst-1", faults + "startup-taint-stays.yaml").out())
        .contains("since 2026-03-01T10:00:00Z", "startup taint of NodePool burst");
  }

  @Test
  void noCommandCarriesOutANeighboursDecision() {
    String fleet =
        node("a", "{key: karpenter.sh/disrupted, effect: NoSchedule}") + pod("p", "a", "");
    assertThat(
            Run.withInput(
                    fleet,
                    "eval",
                    "-",
                    "src/test/resources/faults/readiness-rule-ignored.yaml",
                    "-o",
                    "kubectl")
                .out())
        .contains(
            "Left to another controller: Evict Pod/shop/p",
            "Left to another controller: AddTaint Node/elm")
        .doesNotContain("\nkubectl", "\nprintf");
  }

  @Test
  void aNeighboursObjectIsReadByPathAsItsOwnFact(@TempDir Path rules) {
    Fixtures.write(
        rules.resolve("mine.drl"),
        "rule \"mine\" when NodePool(number(\"spec.weight\") == 7, $pool : ref) not Resource() then insertLogical(Warning.about($pool, \"\", \"heavy\")); end");
    String pool =
        "---\n{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: p}, spec: {weight: 7}}\n";
    assertThat(
            Run.withInput(FLEET + pool, "eval", "--rules", rules, "-o", "json")
                .json()
                .get("warnings")
                .toString())
        .contains(
            "{\"code\":\"own-rule\",\"object\":\"NodePool.karpenter.sh/p\",\"message\":\"heavy\"}");
  }
}
