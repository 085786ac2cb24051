package io.taintwise.http;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a route that was released without a check of its query, and so must go on taking any. */
@Retention(RetentionPolicy.RUNTIME)
@interface IgnoresQuery {}
