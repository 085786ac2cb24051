package io.taintwise.manifest.kinds;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.object.Resource;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.Kind.Role;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.WantedFields;
import io.taintwise.problem.Spelling;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kinds that taintwise knows. */
public final class Kinds {
  /** Stands for every kind that has no fact of its own. */
  public static final String OTHER = "";

  /** Stores and clients know these by references such as any unknown kind has. */
  private static final Set<String> QUALIFIED =
      Set.of(
          "PersistentVolume",
          "RuntimeClass",
          "NodeReadinessRule",
          "NodePool",
          "ReplicaSet",
          "ReplicationController",
          "Rollout");

  private static final Map<String, Kind> BY_NAME = new TreeMap<>();

  static {
    add(
        "Cluster",
        "cluster.karmada.io/v1alpha1",
        "clusters",
        false,
        Role.TARGET,
        TargetReader.CLUSTER,
        TargetReader::cluster);
    add("Node", "v1", "nodes", false, Role.TARGET, TargetReader.NODE, TargetReader::node);
    add("Pod", "v1", "pods", true, Role.WORKLOAD, PodReader.POD, PodReader::pod);
    add(
        "ResourceBinding",
        "work.karmada.io/v1alpha2",
        "resourcebindings",
        true,
        Role.WORKLOAD,
        BindingReader.BINDING,
        BindingReader::binding);
    add(
        "ClusterResourceBinding",
        "work.karmada.io/v1alpha2",
        "clusterresourcebindings",
        false,
        Role.WORKLOAD,
        BindingReader.BINDING,
        BindingReader::binding);
    for (String name : List.of("Deployment", "StatefulSet", "DaemonSet")) {
      add(
          name,
          "apps/v1",
          "",
          true,
          Role.WORKLOAD,
          TemplateReader.CONTROLLER,
          TemplateReader::controller);
    }
    add(
        "Job",
        "batch/v1",
        "",
        true,
        Role.WORKLOAD,
        TemplateReader.CONTROLLER,
        TemplateReader::controller);
    add(
        "CronJob",
        "batch/v1",
        "",
        true,
        Role.WORKLOAD,
        TemplateReader.CRON_JOB,
        TemplateReader::cronJob);
    add(
        "PropagationPolicy",
        "policy.karmada.io/v1alpha1",
        "",
        true,
        Role.WORKLOAD,
        TemplateReader.PROPAGATION,
        TemplateReader::propagation);
    add(
        "ClusterPropagationPolicy",
        "policy.karmada.io/v1alpha1",
        "",
        false,
        Role.WORKLOAD,
        TemplateReader.PROPAGATION,
        TemplateReader::propagation);
    add(
        "ClusterTaintPolicy",
        "policy.karmada.io/v1alpha1",
        "clustertaintpolicies",
        false,
        Role.POLICY,
        ClusterTaintPolicyReader.POLICY,
        ClusterTaintPolicyReader::policy);
    add(
        "DeschedulerPolicy",
        "descheduler/v1alpha2",
        "",
        false,
        Role.POLICY,
        "",
        DeschedulerPolicyReader::policy);
    add("Settings", "taintwise/v1alpha1", "", false, Role.POLICY, "", SettingsReader::settings);
    add(
        "TaintPolicy",
        "taintwise/v1alpha1",
        "taintpolicies",
        false,
        Role.POLICY,
        "",
        TaintPolicyReader::taintPolicy);
    add(
        "EvictionExemption",
        "taintwise/v1alpha1",
        "evictionexemptions",
        false,
        Role.POLICY,
        "",
        ExemptionReader::exemption);
    add(
        "EvictionGuard",
        "taintwise/v1alpha1",
        "evictionguards",
        false,
        Role.POLICY,
        "",
        GuardReader::guard);
    add("TargetAlert", "taintwise/v1alpha1", "", false, Role.CONTEXT, "", ContextReader::alert);
    add(
        "Namespace",
        "v1",
        "namespaces",
        false,
        Role.CONTEXT,
        "spec{finalizers}",
        ContextReader::namespace);
    add(
        "PriorityClass",
        "scheduling.k8s.io/v1",
        "priorityclasses",
        false,
        Role.CONTEXT,
        "value",
        ContextReader::priorityClass);
    add(
        "PersistentVolumeClaim",
        "v1",
        "persistentvolumeclaims",
        true,
        Role.CONTEXT,
        "spec{storageClassName volumeName volumeMode accessModes}",
        ContextReader::claim);
    add(
        "PodDisruptionBudget",
        "policy/v1",
        "poddisruptionbudgets",
        true,
        Role.CONTEXT,
        "spec{minAvailable maxUnavailable unhealthyPodEvictionPolicy selector"
            + Selectors.OUTLINE
            + "} status",
        ContextReader::budget);
    add(
        "PersistentVolume",
        "v1",
        "persistentvolumes",
        false,
        Role.PLACEMENT,
        "",
        ContextReader::volume);
    add(
        "RuntimeClass",
        "node.k8s.io/v1",
        "runtimeclasses",
        false,
        Role.PLACEMENT,
        "",
        ContextReader::runtimeClass);
    add(
        "NodeReadinessRule",
        "readiness.node.x-k8s.io/v1alpha1",
        "nodereadinessrules",
        false,
        Role.NEIGHBOUR,
        "",
        NeighbourReader::readinessRule);
    add(
        "NodePool",
        "karpenter.sh/v1",
        "nodepools",
        false,
        Role.NEIGHBOUR,
        "",
        NeighbourReader::nodePool);
    Map.of(
            "ReplicaSet",
            "apps/v1",
            "ReplicationController",
            "v1",
            "Rollout",
            "argoproj.io/v1alpha1")
        .forEach(
            (name, apiVersion) ->
                add(name, apiVersion, "", true, Role.WORKLOAD, "", TemplateReader::controller));
  }

  private Kinds() {}

  /** The references that a Template of this name may be held under. */
  public static Stream<Ref> resourceRefsOfTemplate(Ref template) {
    Kind kind = BY_NAME.get(template.kind());
    return kind == null || !kind.qualified()
        ? Stream.empty()
        : Stream.of(
                template.namespace(),
                template.namespace().equals("default") ? "" : template.namespace())
            .map(namespace -> new Ref(kind.nameInReferences(), namespace, template.name()));
  }

  /** An empty outline leaves every field to the reader's own checks. */
  private static void add(
      String name,
      String apiVersion,
      String plural,
      boolean namespaced,
      Role role,
      String outline,
      Function<ObjectDraft, Object> reader) {
    WantedFields shape =
        outline.isEmpty()
            ? WantedFields.WHOLE
            : WantedFields.of("apiVersion kind " + ObjectDraft.METADATA + " " + outline);
    BY_NAME.put(
        name,
        new Kind(
            name,
            groupOf(apiVersion),
            apiVersion.substring(apiVersion.indexOf('/') + 1),
            plural,
            namespaced,
            QUALIFIED.contains(name),
            role,
            shape,
            reader));
  }

  public static Collection<Kind> all() {
    return Collections.unmodifiableCollection(BY_NAME.values());
  }

  /** The kind of a reference, if it is a known one. */
  public static @Nullable Kind of(Ref ref) {
    Kind kind = BY_NAME.get(StringUtils.substringBefore(ref.kind(), '.'));
    return kind != null
            && (kind.name().equals(ref.kind()) || kind.nameInReferences().equals(ref.kind()))
        ? kind
        : null;
  }

  /** The name of each known kind, and {@link #OTHER}. */
  public static Set<String> everyName() {
    return kindsOfFactType("ApiObject");
  }

  /** The name of the kind that paths are filed under for this object. */
  public static String pathsKindOf(ApiObject object, Ref ref) {
    Kind kind = object instanceof Resource ? null : of(ref);
    return kind == null ? OTHER : kind.name();
  }

  /** The kinds whose objects are facts of this type; all for a type that says nothing of that. */
  public static Set<String> kindsOfFactType(String factType) {
    Predicate<Kind> stated =
        switch (factType) {
          case "Resource" -> kind -> false;
          case "Target" -> kind -> kind.role() == Role.TARGET;
          case "Workload" -> kind -> kind.role() == Role.WORKLOAD;
          case "Binding" -> kind -> kind.name().endsWith("ResourceBinding");
          case "Template" -> kind -> kind.role() == Role.WORKLOAD && kind.plural().isEmpty();
          case "ConditionPolicy" -> kind -> kind.name().endsWith("TaintPolicy");
          default -> kind -> !BY_NAME.containsKey(factType) || kind.name().equals(factType);
        };
    List<String> known = all().stream().filter(stated).map(Kind::name).toList();
    boolean others = known.isEmpty() || known.size() == BY_NAME.size();
    return Stream.concat(known.stream(), others ? Stream.of(OTHER) : Stream.empty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public static @Nullable Kind named(String name) {
    return BY_NAME.get(name);
  }

  /** The kind of this name in this API group, whatever the version; null for any other. */
  public static @Nullable Kind find(String apiVersion, String name) {
    Kind kind = BY_NAME.get(name);
    return kind != null
            && !apiVersion.isEmpty()
            && (kind.group().equals(groupOf(apiVersion))
                || kind.servedGroup().equals(groupOf(apiVersion)))
        ? kind
        : null;
  }

  public static String groupOf(String apiVersion) {
    return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
  }

  /**
   * Refuses an unknown kind that was surely meant to be a known one, since passing over it could
   * change a decision.
   */
  static void refuseNearMiss(Field root) {
    String name = root.get("kind").text();
    String group = groupOf(root.get("apiVersion").text());
    String slip = Spelling.intendedNameOfTypo(name, BY_NAME.keySet());
    Kind meant = slip == null ? null : BY_NAME.get(slip);
    List<String> groups = BY_NAME.values().stream().map(Kind::group).toList();
    if (!name.matches("[A-Za-z0-9-]*")) {
      root.get("kind")
          .error("`" + name + "` is not a kind: a kind has only ASCII letters, digits and dashes");
    } else if (meant != null
        && (groups.contains(group)
            || Spelling.intendedNameOfTypo(group, List.of(meant.group())) != null
            || (meant.name().equals(name)
                && meant.group().equals("taintwise")
                && group.contains("taintwise")))) {
      if (meant.name().equals(name)) {
        root.get("apiVersion").error("must be `" + meant.apiVersion() + "` for a " + name);
      } else {
        root.get("kind")
            .error("`" + name + "` is not a kind; did you mean `" + meant.name() + "`?");
      }
    } else if (group.equals("taintwise")
        || group.equals(Kind.OWN_SERVED_GROUP)
        || (meant != null && meant.group().equals("taintwise") && group.startsWith("taintwise"))) {
      root.get("kind")
          .error(
              "`"
                  + name
                  + "` is not a kind of taintwise/v1alpha1"
                  + Spelling.suggestion(name, BY_NAME.keySet()));
    }
  }

  /** A list that is taken for one object of an unknown kind would lose all its items. */
  static void refuseMisspeltList(Field root) {
    String name = root.get("kind").text();
    String group = groupOf(root.get("apiVersion").text());
    if (name.endsWith("List")
        || BY_NAME.values().stream().noneMatch(kind -> kind.group().equals(group))) {
      return;
    }
    Stream<String> itemKinds = Stream.concat(Stream.of(""), BY_NAME.keySet().stream());
    String meant = Spelling.intendedNameOfTypo(name, itemKinds.map(kind -> kind + "List").toList());
    if (meant != null) {
      root.get("kind").error("`" + name + "` is not a kind; did you mean `" + meant + "`?");
    }
  }
}
