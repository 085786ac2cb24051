package io.taintwise.manifest.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taintwise.fact.outcome.Warning;
import io.taintwise.fact.outcome.WarningCode;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.manifest.ResourceVersion;
import io.taintwise.manifest.syntax.Documents;
import io.taintwise.manifest.syntax.Field;
import io.taintwise.manifest.syntax.FieldProblems;
import io.taintwise.manifest.syntax.Text;
import io.taintwise.manifest.syntax.Tokens.Token;
import io.taintwise.manifest.syntax.Value;
import io.taintwise.problem.Problem;
import io.taintwise.problem.Refusal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one parsed object into its facts. */
public final class ObjectReader {
  private static final Pattern DESCHEDULER_POLICY =
      Pattern.compile("kind[\"']?\\s*:\\s*[\"']?DeschedulerPolicy\\b");

  public static final String NO_KIND = "a document with no kind and no apiVersion is passed over";

  private final Interner shared;

  private final NamedPaths paths;

  public ObjectReader(Interner shared, NamedPaths paths) {
    this.paths = paths;
    this.shared = shared;
  }

  /** The descheduler's policies in a document that installs it. Call it before {@link #read}. */
  public static List<Value> policiesIn(Value value, FieldProblems findings) {
    return Kinds.find(value.textOf("apiVersion"), value.textOf("kind")) != null
        ? List.of()
        : EmbeddedPolicy.in(Field.root(value, findings));
  }

  /**
   * Null for an object that states no fact, or that has errors. One that was {@code stored} has
   * passed an earlier release.
   */
  public @Nullable ManifestObject read(
      Value value, boolean audit, boolean stored, FieldProblems findings) {
    if (EmbeddedPolicy.isValues(value)) {
      return null;
    }
    Field root = Field.root(value, findings);
    String name = value.textOf("kind");
    if (Confidential.isSecret(value)) {
      return null;
    }
    if (name.isEmpty()) {
      reportMissingKind(value, root);
      return null;
    }
    Kind kind =
        name.equals("DeschedulerPolicy")
            ? Kinds.named(name)
            : Kinds.find(value.textOf("apiVersion"), name);
    if (kind != null) {
      return kind.qualified() && isOnlyAResource(kind, value, stored, findings)
          ? ResourceReader.resource(value, findings, shared, paths)
          : known(kind, root, audit, findings);
    }
    Value policy = name.equals("ConfigMap") ? deschedulerPolicyIn(root) : null;
    if (policy != null) {
      return read(policy, true, stored, findings);
    }
    if (name.equals("Status") && value.textOf("apiVersion").equals("v1")) {
      root.error("this is an API server's error, not a manifest: " + value.textOf("message"));
    } else if (name.equals("Table") && value.textOf("apiVersion").startsWith("meta.k8s.io/")) {
      root.error("this is a Table of columns; ask the API server for the objects themselves");
    }
    Kinds.refuseNearMiss(root);
    if (!stored && findings.errors().isEmpty()) {
      Kinds.refuseMisspeltList(root);
    }
    root.repeatedKeys(
        repeated -> {
          if (repeated.path().equals("kind")) {
            refuseRepeated(repeated);
          }
        });
    return findings.errors().isEmpty()
        ? ResourceReader.resource(value, findings, shared, paths)
        : null;
  }

  /** Whether the object has no fact of its kind after all. */
  private boolean isOnlyAResource(Kind kind, Value value, boolean stored, FieldProblems findings) {
    Field root = Field.root(value, findings).lenient();
    if (kind.role() == Kind.Role.WORKLOAD) {
      // What manages it stands for its pods.
      if (!root.get("metadata").get("ownerReferences").items().isEmpty()) {
        return true;
      }
      if (!root.get("spec").get("template").present()) {
        root.get("spec")
            .get("template")
            .warn(
                WarningCode.NOT_MODELLED,
                "is missing, so its pods are not placed; with a workloadRef, ask about the Deployment");
        return true;
      }
    }
    FieldProblems trial = new FieldProblems("");
    if (stored
        && kind.role() == Kind.Role.NEIGHBOUR
        && known(kind, Field.root(value, trial), false, trial) == null) {
      Problem first = trial.errors().get(0);
      root.warn(
          WarningCode.SET_ASIDE,
          "is not evaluated, since it is not valid: " + first.field() + ": " + first.message());
      return true;
    }
    return false;
  }

  private static void reportMissingKind(Value value, Field root) {
    if (Stream.of("apiVersion", "kind", "Kind", "metadata", "spec")
        .anyMatch(key -> value.get(key) != null)) {
      root.get("kind").error("is required; is the file cut off?");
    } else {
      root.warn(WarningCode.PASSED_OVER, NO_KIND);
    }
  }

  private static void refuseRepeated(Field key) {
    key.error("is given twice; is a `---` missing between two objects?");
  }

  private @Nullable ManifestObject known(
      Kind kind, Field root, boolean audit, FieldProblems findings) {
    findings.name(kind.name());
    Ref ref = refOf(kind, root.get("metadata"));
    findings.name(ref);
    if (audit) {
      kind.shape().audit(root);
      root.repeatedKeys(
          ref.equals(Ref.DESCHEDULER_POLICY)
              ? key ->
                  key.warn(WarningCode.REPEATED_KEY, "is given twice, and the last value counts")
              : ObjectReader::refuseRepeated);
    }
    ObjectDraft draft = new ObjectDraft(ref, kind.name(), root, shared, paths);
    List<Object> facts = draft.factsWith(kind.reader().apply(draft));
    String uid = draft.metadata().get("uid").text();
    ResourceVersion version = new ResourceVersion(draft.metadata().get("resourceVersion").scalar());
    if (!findings.errors().isEmpty()) {
      return null;
    }
    return new ManifestObject(
        ref,
        uid,
        version,
        kind.role() == Kind.Role.POLICY || kind.role() == Kind.Role.NEIGHBOUR
            ? specDigest(root)
            : "",
        facts,
        warnings(ref, findings));
  }

  static List<Warning> warnings(Ref ref, FieldProblems findings) {
    return findings.warnings().isEmpty()
        ? List.of()
        : findings.warnings().stream()
            .map(each -> each.code().about(ref, each.field(), each.message()))
            .distinct()
            .sorted()
            .toList();
  }

  private Ref refOf(Kind kind, Field metadata) {
    if (kind.name().equals("DeschedulerPolicy") || kind.name().equals("Settings")) {
      return new Ref(kind.name(), "", "");
    }
    String name = metadata.get("name").textOr(metadata.get("generateName").text());
    String namespace =
        kind.namespaced() || kind.qualified()
            ? shared.of(metadata.get("namespace").textOr(kind.qualified() ? "" : "default"))
            : "";
    if (name.isEmpty()) {
      metadata.get("name").error("is required");
    }
    if (!isPathSegment(name)) {
      metadata.get("name").error("must have at most 253 characters, and no `/` or white space");
    }
    if (!isPathSegment(namespace)) {
      metadata
          .get("namespace")
          .error("must have at most 253 characters, and no `/` or white space");
    }
    Ref ref = new Ref(kind.nameInReferences(), namespace, name);
    return kind.role() == Kind.Role.TARGET ? shared.of(ref) : ref;
  }

  static boolean isPathSegment(String name) {
    for (int at = 0; at < name.length(); at++) {
      char letter = name.charAt(at);
      if (letter == '/' || letter <= ' ' || (letter > '~' && Character.isSpaceChar(letter))) {
        return false;
      }
    }
    return name.length() <= 253;
  }

  static String specDigest(Field root) {
    Value spec = root.get("spec").present() ? root.get("spec").value() : root.value();
    return Text.digest(requireNonNull(spec).plainMap().toString(), 12);
  }

  private static @Nullable Value deschedulerPolicyIn(Field configMap) {
    Field data = configMap.get("data");
    Value found = null;
    for (Field entry : data.is(Token.MAP) ? data.entries() : List.<Field>of()) {
      if (!entry.is(Token.TEXT) || !DESCHEDULER_POLICY.matcher(entry.text()).find()) {
        continue;
      }
      try {
        List<Value> documents = Documents.whole("", entry.text().getBytes(UTF_8));
        if (!documents.isEmpty() && documents.get(0).textOf("kind").equals("DeschedulerPolicy")) {
          if (found != null) {
            entry.error("is a second DeschedulerPolicy, and there can be only one");
          }
          found = documents.get(0).below(entry.line());
        }
      } catch (Refusal unreadable) {
        entry.error("the DeschedulerPolicy in it is " + unreadable.problems().get(0).message());
      }
    }
    return found;
  }
}
