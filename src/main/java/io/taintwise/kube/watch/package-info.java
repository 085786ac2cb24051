/** Keeps the facts equal to an API server's objects. */
@NullMarked
package io.taintwise.kube.watch;

import org.jspecify.annotations.NullMarked;
