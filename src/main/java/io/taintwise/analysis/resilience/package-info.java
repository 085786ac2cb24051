/** Which failures take an application down. */
@NullMarked
package io.taintwise.analysis.resilience;

import org.jspecify.annotations.NullMarked;
