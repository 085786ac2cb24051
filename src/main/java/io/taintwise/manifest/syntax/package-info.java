/** Reads YAML and JSON into small trees that know their lines. It knows no Kubernetes kind. */
@NullMarked
package io.taintwise.manifest.syntax;

import org.jspecify.annotations.NullMarked;
