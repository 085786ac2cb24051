package io.taintwise.authoring.editor;

import static java.util.Objects.requireNonNull;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.body.TypeDeclaration;
import io.taintwise.rulebook.BuiltIn;
import io.taintwise.rulebook.check.Library;
import io.taintwise.rulebook.eval.Builtins;
import io.taintwise.rulebook.tree.JavaMember;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The Javadoc of the facts, as Markdown. It is read from their source, which the build packs. */
public final class FactDocs {
  private static final String ROOT = "io.taintwise.fact.";
  private static final Map<Class<?>, Optional<TypeDeclaration<?>>> PARSED =
      new ConcurrentHashMap<>();

  private FactDocs() {}

  /** Every fact and value type, by name. */
  public static List<Class<?>> types() {
    return BuiltIn.factClasses().keySet().stream()
        .<Class<?>>map(name -> requireNonNull(Library.named(name)))
        .toList();
  }

  /** Empty for a type that is not ours. */
  public static String of(Class<?> type) {
    return declarationOf(type)
        .flatMap(TypeDeclaration::getJavadoc)
        .map(doc -> markdown(doc.getDescription().toText()))
        .orElse("");
  }

  /** Empty when it has none. */
  public static String of(JavaMember named) {
    Executable member = named.code();
    TypeDeclaration<?> type = declarationOf(member.getDeclaringClass()).orElse(null);
    if (type == null) {
      return "";
    }
    Stream<String> own =
        type.getMethodsByName(member.getName()).stream()
            .filter(method -> method.getParameters().size() == member.getParameterCount())
            .flatMap(method -> method.getJavadoc().stream())
            .map(doc -> doc.getDescription().toText());
    Stream<String> component =
        type.getJavadoc().stream()
            .flatMap(doc -> doc.getBlockTags().stream())
            .filter(
                tag ->
                    member.getParameterCount() == 0
                        && tag.getName().equals(Optional.of(member.getName())))
            .map(tag -> StringUtils.capitalize(tag.getContent().toText()));
    return Stream.concat(own, component).findFirst().map(FactDocs::markdown).orElse("");
  }

  /**
   * How a rule writes it, such as {@code node} or {@code Hold.of(Eviction eviction, String
   * reason)}.
   */
  public static String signature(JavaMember member) {
    Builtins.On on = member.code().getAnnotation(Builtins.On.class);
    return (member.hasReceiver()
            ? ""
            : (on != null ? on.value() : member.code().getDeclaringClass()).getSimpleName() + ".")
        + member.name()
        + (member.isField() ? "" : Library.parametersOf(member));
  }

  /** Such as {@code Ref or null}. */
  public static String typeOf(JavaMember member) {
    return Library.written(member.resultType()) + (member.mayGiveNull() ? " or null" : "");
  }

  private static String markdown(String javadoc) {
    return StringUtils.normalizeSpace(javadoc.replace("<p>", " "))
        .replaceAll("\\{@(?:code|link) #?((?:[^{}]|\\{[^{}]*})*)}", "`$1`");
  }

  private static Optional<TypeDeclaration<?>> declarationOf(Class<?> type) {
    if (!type.getName().startsWith(ROOT)) {
      return Optional.empty();
    }
    return PARSED.computeIfAbsent(
        type,
        first -> {
          String source =
              BuiltIn.text(
                  "fact-sources/"
                      + type.getNestHost().getName().substring(ROOT.length()).replace('.', '/')
                      + ".java");
          return new JavaParser(
                  new ParserConfiguration()
                      .setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17))
              .parse(source)
              .getResult()
              .flatMap(
                  unit ->
                      unit.findFirst(
                          TypeDeclaration.class,
                          each -> each.getNameAsString().equals(type.getSimpleName())))
              .map(each -> (TypeDeclaration<?>) each);
        });
  }
}
