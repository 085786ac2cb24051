/** The typed tree of a rule, which the engine runs and every lint and tool reads. */
@NullMarked
package io.taintwise.rulebook.tree;

import org.jspecify.annotations.NullMarked;
