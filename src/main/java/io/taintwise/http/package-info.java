/** The HTTP API. It parses requests and writes answers, and holds no state of its own. */
@NullMarked
package io.taintwise.http;

import org.jspecify.annotations.NullMarked;
