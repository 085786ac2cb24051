/** Brings changed rule and policy files into force, past their gates. */
@NullMarked
package io.taintwise.service.reload;

import org.jspecify.annotations.NullMarked;
