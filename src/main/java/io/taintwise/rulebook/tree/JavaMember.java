package io.taintwise.rulebook.tree;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A method or constructor that rules may call. It takes and gives whole numbers as {@code Long}.
 */
public final class JavaMember {
  private static final Object[] NO_ARGUMENTS = {};

  private final Executable code;
  private final boolean hasReceiver;
  private final boolean isStatic;
  private final Class<?>[] parameters;

  /** A static method that {@code hasReceiver} takes it as its first argument. */
  public JavaMember(Executable code, boolean hasReceiver) {
    this.code = code;
    this.hasReceiver = hasReceiver;
    isStatic = !(code instanceof Method) || Modifier.isStatic(code.getModifiers());
    parameters = code.getParameterTypes();
    // Spares each call a check of its caller.
    code.trySetAccessible();
  }

  public Executable code() {
    return code;
  }

  public String name() {
    return code instanceof Method ? code.getName() : code.getDeclaringClass().getSimpleName();
  }

  public boolean hasReceiver() {
    return hasReceiver;
  }

  public boolean isOfFact() {
    return code.getDeclaringClass().getName().startsWith("io.taintwise.fact.");
  }

  /** The types of the receiver, if there is one, and of the arguments. */
  public List<Type> operandTypes() {
    List<Type> types = new ArrayList<>(List.of(code.getGenericParameterTypes()));
    if (!isStatic) {
      types.add(0, code.getDeclaringClass());
    }
    return types;
  }

  public Type resultType() {
    return code instanceof Method method ? method.getGenericReturnType() : code.getDeclaringClass();
  }

  public boolean isField() {
    return hasReceiver && parameters.length == (isStatic ? 1 : 0);
  }

  public boolean mayGiveNull() {
    return code.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
  }

  /** {@code operand} counts the receiver too. */
  public boolean takesNull(int operand) {
    int parameter = isStatic ? operand : operand - 1;
    return (operand > 0 || !hasReceiver)
        && code.getAnnotatedParameterTypes()[parameter].isAnnotationPresent(Nullable.class);
  }

  /** Reads a field. */
  public @Nullable Object read(Object receiver) {
    return isStatic ? run(null, new Object[] {receiver}) : run(receiver, NO_ARGUMENTS);
  }

  /** The operands are used up. A variable number of arguments comes as one list. */
  public @Nullable Object call(@Nullable Object[] operands) {
    @Nullable Object[] arguments =
        isStatic ? operands : Arrays.copyOfRange(operands, 1, operands.length);
    for (int index = 0; index < parameters.length; index++) {
      Class<?> wanted = parameters[index];
      if (arguments[index] instanceof Long whole
          && (wanted == int.class || wanted == Integer.class)) {
        arguments[index] = Math.toIntExact(whole);
      } else if (wanted.isArray() && arguments[index] instanceof Collection<?> items) {
        arguments[index] =
            items.toArray((Object[]) Array.newInstance(wanted.getComponentType(), 0));
      } else if (arguments[index] == null && wanted.isPrimitive()) {
        throw new NullPointerException("`" + name() + "` was given null");
      }
    }
    return run(isStatic ? null : operands[0], arguments);
  }

  private @Nullable Object run(@Nullable Object receiver, @Nullable Object[] arguments) {
    try {
      Object result =
          code instanceof Method method
              ? method.invoke(receiver, arguments)
              : ((Constructor<?>) code).newInstance(arguments);
      return result instanceof Integer narrow ? (Object) narrow.longValue() : result;
    } catch (InvocationTargetException thrown) {
      throw ExceptionUtils.asRuntimeException(thrown.getCause());
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  @Override
  public String toString() {
    return code.getDeclaringClass().getName() + "." + name() + Arrays.toString(parameters);
  }
}
