package io.taintwise.kube.watch;

import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.ManifestObject;
import io.taintwise.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * An object on the API server that cannot be read, and so is left out of the facts.
 *
 * @param standIn tells the rules what it could bear on; null for a workload, a target or a Resource
 */
public record SetAside(Ref ref, String uid, Problem problem, @Nullable ManifestObject standIn) {}
