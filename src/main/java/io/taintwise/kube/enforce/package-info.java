/** Carries decisions out on an API server. */
@NullMarked
package io.taintwise.kube.enforce;

import org.jspecify.annotations.NullMarked;
