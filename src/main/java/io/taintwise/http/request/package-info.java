/** What a request passes before its route: access, limits and parameters. */
@NullMarked
package io.taintwise.http.request;

import org.jspecify.annotations.NullMarked;
