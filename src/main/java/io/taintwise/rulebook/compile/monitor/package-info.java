/** Keeps an author's rule that throws, hangs or multiplies from taking the session with it. */
@NullMarked
package io.taintwise.rulebook.compile.monitor;

import org.jspecify.annotations.NullMarked;
