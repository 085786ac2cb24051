package io.taintwise.fact.policy;

/**
 * A plugin that the descheduler's policy configures, and that the stock descheduler does not have.
 *
 * @param field the path of its name in the policy
 */
public record VendorPlugin(String name, String field) {}
