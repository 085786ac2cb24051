/** The routes that play the fleet forward. */
@NullMarked
package io.taintwise.http.question;

import org.jspecify.annotations.NullMarked;
