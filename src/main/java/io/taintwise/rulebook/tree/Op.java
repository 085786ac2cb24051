package io.taintwise.rulebook.tree;

/** What an {@link Expr} does. Each comment gives its detail, and its operands in brackets. */
public enum Op {
  /** The value. */
  LITERAL,
  /** The fact that the pattern is looking at. */
  THIS,
  /** The slot of the pattern that bound it, or null within that pattern (what it is bound to). */
  VARIABLE,
  /** The number of a local, a parameter or an item. */
  LOCAL,
  /** Its index among the results of an {@code accumulate}. */
  TOTAL,
  /** The {@link JavaMember} (the receiver if there is one, and the arguments). */
  CALL,
  /** The {@link RuleFunction} (the arguments). */
  FUNCTION,
  /** (The fields of a declared fact.) */
  NEW,
  /** Its index (a declared fact). */
  FIELD,
  /** (The items.) */
  LIST,
  NOT,
  AND,
  OR,
  /** (The test, and two values.) */
  CHOICE,
  /** (Two values, which may be null.) */
  EQUAL,
  /** The {@link Relation} (two values of one type). */
  COMPARE,
  /** The {@link Relation} (two measures, by their exact values). */
  COMPARE_EXACTLY,
  /** The operator's character (two measures). */
  ARITHMETIC,
  /** (Values, to be written one after the other.) */
  CONCATENATE,
  /** (A value, to be given as the expression's type.) */
  CONVERT,
  /** The {@link ValueType} (a value). */
  INSTANCE_OF,
  /** The number of the item (a collection, and a test of the item). */
  ANY,
  /** (The clock.) */
  NOW,
  /** (A value that depends on the time, and when it next changes.) */
  TIMED,
  /** (A comparison with the time.) Gives when its answer next changes. */
  CROSSING,
  /** (Statements.) Gives the list of the facts that they state. */
  CONCLUSIONS,
  /** (Statements.) */
  BLOCK,
  /** The number of the local (its value). */
  ASSIGN,
  /** (The fact.) */
  STATE,
  /** (The result.) */
  RETURN
}
