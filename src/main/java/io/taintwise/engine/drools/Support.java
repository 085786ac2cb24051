package io.taintwise.engine.drools;

import java.util.List;

/** One reason why a derived fact holds: a rule, and the facts that it matched. */
public record Support(String rule, List<Object> matched) {}
