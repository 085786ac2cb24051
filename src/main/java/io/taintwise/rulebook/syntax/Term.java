package io.taintwise.rulebook.syntax;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.value.Ref;
import io.taintwise.manifest.kinds.Kinds;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * A literal, a name, or a chain such as {@code workload.labels["tier"]}, with what is known of its
 * value.
 *
 * @param name its last name; for a literal, its text without quotes; for an index, empty
 * @param type null when not known
 * @param receiver what stands before its last step, or null
 * @param member the field or method that its last step names, or null
 * @param argument the one string that stands in its last brackets, or null
 * @param source for a variable, what it is bound to, or null
 */
public record Term(
    int start,
    int end,
    Form form,
    String name,
    @Nullable Type type,
    @Nullable Term receiver,
    @Nullable Method member,
    @Nullable String argument,
    @Nullable Term source) {
  /** What a term's last step is. */
  public enum Form {
    LITERAL,
    /** The fact of a pattern. */
    FACT,
    VARIABLE,
    /** A type, whose static members may follow. */
    TYPE,
    MEMBER,
    INDEX
  }

  /** Primitives are given as their wrappers. Null when not known. */
  public @Nullable Class<?> valueType() {
    return type == null ? null : ClassUtils.primitiveToWrapper(TypeUtils.getRawType(type, null));
  }

  public boolean is(Class<?> other) {
    return valueType() == other;
  }

  /** Itself, or for a variable what that is bound to. */
  public Term origin() {
    return source == null ? this : source.origin();
  }

  public boolean mayBeNull() {
    Term origin = origin();
    Term of = origin.receiver;
    Class<?> container = of == null || !of.isField(of.origin().name) ? null : of.valueType();
    return (container != null
            && Map.class.isAssignableFrom(container)
            && (origin.form == Form.INDEX || origin.name.equals("get")))
        || (origin.member != null
            && origin.member.getAnnotatedReturnType().isAnnotationPresent(Nullable.class));
  }

  /** Whether it comes from the field of this name, on a fact of ours. */
  public boolean isField(String field) {
    Method method = origin().member;
    return method != null
        && method.getName().equals(field)
        && method.getDeclaringClass().getName().startsWith("io.taintwise.");
  }

  /** The kinds of object that it can be, or refer to; empty when that is not known. */
  public Set<String> kinds() {
    Term origin = origin();
    Class<?> known = valueType();
    if (known != null && ApiObject.class.isAssignableFrom(known)) {
      return Kinds.kindsOfFactType(known.getSimpleName());
    }
    if (!is(Ref.class) || !isField(origin.name)) {
      return Set.of();
    }
    return switch (origin.name) {
      case "target" -> Kinds.kindsOfFactType("Target");
      case "node", "onlyNode" -> Kinds.kindsOfFactType("Node");
      case "cluster" -> Kinds.kindsOfFactType("Cluster");
      case "workload" -> Kinds.kindsOfFactType("Workload");
      case "budget" -> Kinds.kindsOfFactType("PodDisruptionBudget");
      case "ref" -> origin.receiver == null ? Set.of() : origin.receiver.kinds();
      default -> Set.of();
    };
  }

  /** It and each shorter chain within it. */
  public Stream<Term> withReceivers() {
    return Stream.concat(
        Stream.of(this), receiver == null ? Stream.empty() : receiver.withReceivers());
  }
}
