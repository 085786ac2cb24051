/** Which taints stand, and which tolerations match them. */
@NullMarked
package io.taintwise.fact.derived.taints;

import org.jspecify.annotations.NullMarked;
