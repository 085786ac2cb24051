package io.taintwise.rulebook.compile;

import static java.util.stream.Collectors.joining;

import io.taintwise.rulebook.BuiltIn;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the fact classes offer, for suggestions. */
final class FactTypes {
  private FactTypes() {}

  static @Nullable Class<?> named(String name) {
    try {
      return Class.forName(
          name.contains(".")
              ? name
              : BuiltIn.factClasses().getOrDefault(name, "java.lang." + name));
    } catch (ClassNotFoundException unknown) {
      return null;
    }
  }

  static List<String> members(String type) {
    return methods(type).map(Method::getName).distinct().sorted().toList();
  }

  static List<String> fields(String type) {
    return methods(type)
        .filter(
            method -> method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers()))
        .map(Method::getName)
        .distinct()
        .sorted()
        .toList();
  }

  /** The ways to call a method, or the constructor when the name is the type's. */
  static String signatures(String type, String name) {
    Class<?> found = named(type);
    Stream<? extends Executable> forms =
        found != null && name.equals(type)
            ? Stream.of(found.getConstructors())
            : methods(type).filter(method -> method.getName().equals(name));
    return forms
        .map(
            form ->
                Stream.of(form.getParameters())
                    .map(
                        each ->
                            each.getType().getSimpleName()
                                + (each.isNamePresent() ? " " + each.getName() : ""))
                    .collect(joining(", ", "(", ")")))
        .sorted()
        .collect(joining(" or "));
  }

  private static Stream<Method> methods(String type) {
    Class<?> found = named(type);
    return found == null
        ? Stream.of()
        : Stream.of(found.getMethods())
            .filter(
                method ->
                    method.getDeclaringClass() != Object.class
                        && !Set.of("hashCode", "toString").contains(method.getName()));
  }
}
