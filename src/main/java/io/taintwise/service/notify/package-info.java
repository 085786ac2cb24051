/** Posts events to a receiver. */
@NullMarked
package io.taintwise.service.notify;

import org.jspecify.annotations.NullMarked;
