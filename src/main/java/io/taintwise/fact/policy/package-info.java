/** Policies and settings, as their manifests give them. */
@NullMarked
package io.taintwise.fact.policy;

import org.jspecify.annotations.NullMarked;
