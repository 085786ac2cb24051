/** Facts that exist only while a drain is planned. */
@NullMarked
package io.taintwise.fact.derived.drain;

import org.jspecify.annotations.NullMarked;
