/** The language server for rule files. */
@NullMarked
package io.taintwise.authoring.editor;

import org.jspecify.annotations.NullMarked;
