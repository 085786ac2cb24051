/** Runs a Drools session. The rest of the engine knows no Drools type. */
@NullMarked
package io.taintwise.engine.drools;

import org.jspecify.annotations.NullMarked;
