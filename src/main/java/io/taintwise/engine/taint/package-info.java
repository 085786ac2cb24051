/** Turns the taints that the rules leave standing into decisions, and remembers them. */
@NullMarked
package io.taintwise.engine.taint;

import org.jspecify.annotations.NullMarked;
