/** Reaching an API server as kubectl would: the kubeconfig, logins, proxies and connections. */
@NullMarked
package io.taintwise.kube.access;

import org.jspecify.annotations.NullMarked;
