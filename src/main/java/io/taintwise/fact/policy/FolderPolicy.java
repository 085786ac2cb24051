package io.taintwise.fact.policy;

import io.taintwise.fact.value.Ref;

/** This policy comes from the policies folder, not from the input. */
public record FolderPolicy(Ref ref) {}
