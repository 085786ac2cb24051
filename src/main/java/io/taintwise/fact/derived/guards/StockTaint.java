package io.taintwise.fact.derived.guards;

import io.taintwise.fact.value.Effect;
import io.taintwise.fact.value.Taint;

/**
 * A row of the table of taints that a stock controller puts on and takes off by itself. There are
 * such facts only with {@code --enforce}.
 */
public record StockTaint(String targetKind, Taint identity) {
  public static StockTaint of(String targetKind, String key, Effect effect) {
    return new StockTaint(targetKind, new Taint(key, "", effect));
  }
}
