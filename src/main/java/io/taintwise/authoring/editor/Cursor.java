package io.taintwise.authoring.editor;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.value.Effect;
import io.taintwise.rulebook.RuleText;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.syntax.FactPattern;
import io.taintwise.rulebook.syntax.FactTypes;
import io.taintwise.rulebook.syntax.RuleSyntax;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/**
 * A position in a rule file, with its hover text and completions. The rule need not be complete.
 */
final class Cursor {
  private final SourceFile file;
  private final int offset;
  private final int wordStart;
  private final String word;
  private final @Nullable Terms terms;

  Cursor(SourceFile file, int offset) {
    this.file = file;
    this.offset = offset;
    String code = RuleText.code(file.text());
    int start = offset;
    int end = offset;
    while (start > 0 && Character.isJavaIdentifierPart(code.charAt(start - 1))) {
      start--;
    }
    while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
      end++;
    }
    wordStart = start;
    word = code.substring(start, end);
    terms =
        RuleSyntax.in(file).stream()
            .filter(rule -> rule.holds(offset))
            .findFirst()
            .map(rule -> new Terms(rule, Terms.declaredIn(List.of(file))))
            .orElse(null);
  }

  List<CompletionItem> completions() {
    if (terms == null || isInText()) {
      return List.of();
    }
    boolean inThen = offset > terms.rule().then();
    if (isAfterDot()) {
      Term receiver = receiver(terms);
      return receiver == null
          ? List.of()
          : membersOf(receiver).map(each -> item(each, inThen)).toList();
    }
    FactPattern pattern = terms.rule().patternAt(offset);
    List<CompletionItem> items = new ArrayList<>();
    if (pattern != null) {
      membersOf(terms.factOf(pattern)).forEach(each -> items.add(item(each, false)));
    }
    if (pattern != null || inThen) {
      terms
          .variables()
          .keySet()
          .forEach(name -> items.add(item(name, CompletionItemKind.Variable, "")));
      Stream.of(Effect.values())
          .forEach(effect -> items.add(item(effect.name(), CompletionItemKind.EnumMember, "")));
    }
    if (inThen) {
      items.add(
          item(
              "insertLogical",
              CompletionItemKind.Function,
              "States a fact for as long as the rule matches."));
    }
    if (pattern == null || (!word.isEmpty() && Character.isUpperCase(word.charAt(0)))) {
      FactDocs.types()
          .forEach(
              type ->
                  items.add(
                      item(type.getSimpleName(), CompletionItemKind.Class, FactDocs.of(type))));
    }
    return items;
  }

  /** Markdown; empty when nothing is known of the word. */
  String description() {
    if (word.isEmpty() || terms == null) {
      return "";
    }
    Term term = isAfterDot() ? null : terms.at(wordStart);
    Term receiver = isAfterDot() ? receiver(terms) : null;
    if (receiver != null) {
      return membersOf(receiver)
          .filter(each -> each.getName().equals(word))
          .map(Cursor::described)
          .collect(joining("\n\n"));
    }
    Term first =
        term == null
            ? null
            : term.withReceivers()
                .filter(each -> each.form() != Term.Form.FACT)
                .reduce((longer, shorter) -> shorter)
                .orElse(null);
    Method member = first == null ? null : first.origin().member();
    Class<?> type = first == null ? null : first.valueType();
    return member != null
        ? described(member)
        : type == null
            ? ""
            : "`"
                + type.getSimpleName()
                + "`\n\n"
                + FactDocs.of(type)
                + "\n\n"
                + FactTypes.fieldsOf(type).stream()
                    .map(each -> "`" + each.getName() + "`")
                    .collect(joining(", "));
  }

  private static String described(Method member) {
    return "`"
        + FactDocs.signature(member)
        + "`: "
        + FactDocs.typeOf(member)
        + "\n\n"
        + FactDocs.of(member);
  }

  /** A letter that is typed in a comment or a string is blanked out of the code. */
  private boolean isInText() {
    return RuleText.code(file.text().substring(0, offset) + "x").endsWith(" ");
  }

  private boolean isAfterDot() {
    return wordStart > 0 && file.text().charAt(wordStart - 1) == '.';
  }

  private @Nullable Term receiver(Terms known) {
    int end = file.text().startsWith("!.", wordStart - 2) ? wordStart - 2 : wordStart - 1;
    return known.all().stream()
        .flatMap(Term::withReceivers)
        .filter(
            each ->
                each.form() != Term.Form.FACT
                    && each.end() <= end
                    && file.text().substring(each.end(), end).isBlank())
        .findFirst()
        .orElse(null);
  }

  private static Stream<Method> membersOf(Term term) {
    Class<?> type = term.valueType();
    return type == null
        ? Stream.empty()
        : FactTypes.methodsOf(type).stream()
            .filter(
                each -> Modifier.isStatic(each.getModifiers()) == (term.form() == Term.Form.TYPE));
  }

  /** After {@code then}, a field is a call. */
  private static CompletionItem item(Method member, boolean inThen) {
    boolean field = FactTypes.isField(member);
    CompletionItem item =
        item(
            member.getName(),
            field ? CompletionItemKind.Field : CompletionItemKind.Method,
            FactDocs.of(member));
    item.setDetail(FactDocs.signature(member) + ": " + FactDocs.typeOf(member));
    item.setInsertText(member.getName() + (field && inThen ? "()" : ""));
    return item;
  }

  private static CompletionItem item(String label, CompletionItemKind kind, String documentation) {
    CompletionItem item = new CompletionItem(label);
    item.setKind(kind);
    item.setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, documentation));
    return item;
  }
}
