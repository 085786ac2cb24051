/** The data folder: one SQLite database. Every stored format is spelled out here. */
@NullMarked
package io.taintwise.service.store;

import org.jspecify.annotations.NullMarked;
