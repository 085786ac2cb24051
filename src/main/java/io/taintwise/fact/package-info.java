/** The rule author's vocabulary: immutable records with no policy in them. */
@NullMarked
package io.taintwise.fact;

import org.jspecify.annotations.NullMarked;
