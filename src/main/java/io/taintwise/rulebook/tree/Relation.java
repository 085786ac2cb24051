package io.taintwise.rulebook.tree;

/** How two values may compare. */
public enum Relation {
  LESS,
  AT_MOST,
  EQUAL,
  AT_LEAST,
  GREATER;

  /** {@code order} is negative, zero or positive, as from {@code compareTo}. */
  public boolean holdsFor(int order) {
    return switch (this) {
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case EQUAL -> order == 0;
      case AT_LEAST -> order >= 0;
      case GREATER -> order > 0;
    };
  }
}
