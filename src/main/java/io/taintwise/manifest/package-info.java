/** Turns manifests into facts: streaming, validation and diagnostics. It decides nothing. */
@NullMarked
package io.taintwise.manifest;

import org.jspecify.annotations.NullMarked;
