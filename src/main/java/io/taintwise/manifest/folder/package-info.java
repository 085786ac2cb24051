/** Which files of a folder are manifests. */
@NullMarked
package io.taintwise.manifest.folder;

import org.jspecify.annotations.NullMarked;
