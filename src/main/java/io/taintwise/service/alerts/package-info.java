/** Takes in Alertmanager's notices. */
@NullMarked
package io.taintwise.service.alerts;

import org.jspecify.annotations.NullMarked;
