/** One reader for each Kubernetes, Karmada or taintwise kind. */
@NullMarked
package io.taintwise.manifest.kinds;

import org.jspecify.annotations.NullMarked;
