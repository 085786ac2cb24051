/** Says where one workload can land, and why not elsewhere. */
@NullMarked
package io.taintwise.analysis.where;

import org.jspecify.annotations.NullMarked;
