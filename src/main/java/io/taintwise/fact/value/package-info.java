/** Values that facts are made of, such as references, taints and selectors. */
@NullMarked
package io.taintwise.fact.value;

import org.jspecify.annotations.NullMarked;
