package io.taintwise.fact.object;

import io.taintwise.fact.value.ListedToleration;
import io.taintwise.fact.value.Projection;
import io.taintwise.fact.value.Resources;
import io.taintwise.fact.value.Selector;
import java.util.List;

/** What a Kubernetes RuntimeClass adds to the pods that name it. */
public record RuntimeClass(
    String name,
    Selector nodeSelector,
    List<ListedToleration> tolerations,
    Resources overhead,
    Projection projection)
    implements ApiObject {}
