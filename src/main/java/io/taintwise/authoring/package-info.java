/** The policy author's tools. Each runs the server's own engine. */
@NullMarked
package io.taintwise.authoring;

import org.jspecify.annotations.NullMarked;
