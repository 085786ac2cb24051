/** What makes several live replicas one service: the Lease, and the state that is kept on it. */
@NullMarked
package io.taintwise.kube.replicas;

import org.jspecify.annotations.NullMarked;
