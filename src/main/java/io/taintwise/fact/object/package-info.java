/** What the input says: objects, their parts, the time, and what the service remembers of them. */
@NullMarked
package io.taintwise.fact.object;

import org.jspecify.annotations.NullMarked;
