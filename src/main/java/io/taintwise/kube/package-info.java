/** A Kubernetes or Karmada API server as the source of facts, and as the place to act. */
@NullMarked
package io.taintwise.kube;

import org.jspecify.annotations.NullMarked;
