package io.taintwise.fact.scheduling;

import io.taintwise.fact.value.TolerationList;
import java.util.Map;

/**
 * A workload that is about to be placed. There are such facts only for the moment of asking, and
 * equal ones are one fact.
 */
public interface ToPlace {
  String namespace();

  Map<String, String> labels();

  TolerationList tolerations();

  Purpose purpose();
}
