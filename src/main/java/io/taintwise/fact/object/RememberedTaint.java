package io.taintwise.fact.object;

import io.taintwise.fact.value.Ref;
import io.taintwise.fact.value.Taint;
import java.time.Instant;

/**
 * The standing service saw this taint stand at its last decision. A one-shot evaluation has none.
 */
public record RememberedTaint(Ref target, Taint identity, Instant since) {}
