/** What the rules see, as people read it. */
@NullMarked
package io.taintwise.analysis.facts;

import org.jspecify.annotations.NullMarked;
