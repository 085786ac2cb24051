/** Each question, declared once. Its command, route, OpenAPI entry and test step come from that. */
@NullMarked
package io.taintwise.analysis.question;

import org.jspecify.annotations.NullMarked;
