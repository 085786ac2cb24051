/** The standing service: puts its state, store and reloads together. */
@NullMarked
package io.taintwise.service;

import org.jspecify.annotations.NullMarked;
