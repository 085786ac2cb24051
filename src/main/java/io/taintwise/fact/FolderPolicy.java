package io.taintwise.fact;

/** This policy comes from the policies folder, not from the input. */
public record FolderPolicy(Ref ref) {}
