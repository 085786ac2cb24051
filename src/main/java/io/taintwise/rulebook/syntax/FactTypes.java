package io.taintwise.rulebook.syntax;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.taintwise.rulebook.BuiltIn;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the types that rules name have to offer. */
public final class FactTypes {
  private static final Set<String> PLUMBING =
      Set.of("hashCode", "toString", "equals", "projection");

  private FactTypes() {}

  public static @Nullable Class<?> named(String name) {
    try {
      return Class.forName(
          name.contains(".")
              ? name
              : BuiltIn.factClasses()
                  .getOrDefault(
                      name,
                      switch (name) {
                            case "Duration", "Instant" -> "java.time.";
                            case "List", "Map", "Set" -> "java.util.";
                            default -> "java.lang.";
                          }
                          + name));
    } catch (ClassNotFoundException unknown) {
      return null;
    }
  }

  public static List<String> members(String type) {
    return methods(type).map(Method::getName).distinct().sorted().toList();
  }

  public static List<String> fields(String type) {
    return methods(type)
        .filter(FactTypes::isField)
        .map(Method::getName)
        .distinct()
        .sorted()
        .toList();
  }

  /** A record's own come first, in their order. */
  public static List<Method> fieldsOf(Class<?> type) {
    return methodsOf(type).stream().filter(FactTypes::isField).toList();
  }

  /** As {@link #fieldsOf}, with the methods that take arguments and the static ones. */
  public static List<Method> methodsOf(Class<?> type) {
    List<Method> own =
        type.isRecord()
            ? Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList()
            : List.of();
    return Stream.concat(
            own.stream(),
            Stream.of(type.getMethods())
                .sorted(comparing(Method::getName).thenComparing(Method::toString)))
        .distinct()
        .filter(
            method ->
                method.getDeclaringClass() != Object.class
                    && !method.isBridge()
                    && !PLUMBING.contains(method.getName()))
        .toList();
  }

  /** A type that an author declares has getters, whose prefix a rule leaves out. */
  public static String nameOf(Method field) {
    return field.getDeclaringClass().getName().startsWith("io.taintwise.")
        ? field.getName()
        : StringUtils.uncapitalize(field.getName().replaceFirst("^(get|is)(?=[A-Z])", ""));
  }

  public static boolean isField(Method method) {
    return method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers());
  }

  /** The ways to call a method, or the constructor when the name is the type's. */
  public static String signatures(String type, String name) {
    Class<?> found = named(type);
    Stream<? extends Executable> forms =
        found != null && name.equals(type)
            ? Stream.of(found.getConstructors())
            : methods(type).filter(method -> method.getName().equals(name));
    return forms.map(FactTypes::parameters).sorted().collect(joining(" or "));
  }

  /** Such as {@code (Ref target, String reason)}. */
  public static String parameters(Executable form) {
    return Stream.of(form.getParameters())
        .map(
            each ->
                each.getType().getSimpleName() + (each.isNamePresent() ? " " + each.getName() : ""))
        .collect(joining(", ", "(", ")"));
  }

  private static Stream<Method> methods(String type) {
    Class<?> found = named(type);
    return found == null ? Stream.of() : methodsOf(found).stream();
  }
}
