package io.taintwise.authoring.editor;

import static java.util.stream.Collectors.joining;

import io.taintwise.fact.value.Effect;
import io.taintwise.rulebook.SourceFile;
import io.taintwise.rulebook.check.CheckedFiles;
import io.taintwise.rulebook.check.Library;
import io.taintwise.rulebook.check.NameSite;
import io.taintwise.rulebook.syntax.Lexer;
import io.taintwise.rulebook.syntax.Token;
import io.taintwise.rulebook.tree.Expr;
import io.taintwise.rulebook.tree.JavaMember;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.jspecify.annotations.Nullable;

/**
 * A position in a rule file, with its hover text and completions. The rule need not be complete.
 */
final class Cursor {
  private static final String COUNTED = "; n : count())";

  /** Ways to finish a rule after a name. One of them parses. */
  private static final List<String> ENDINGS =
      List.of("%s then end", "()%s then end", "%s; end", "%s {} end");

  private final String word;
  private final @Nullable NameSite site;

  Cursor(SourceFile file, int offset) {
    String text = file.text();
    int end = offset;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    // The letter makes a name of an empty place. In a comment or a string it makes none.
    String typed = text.substring(0, end) + "x";
    List<Token> tokens = Lexer.tokensOf(new SourceFile("", "", typed));
    Token last = tokens.get(Math.max(0, tokens.size() - 2));
    boolean isName = last.kind() == Token.Kind.WORD && last.span().end() == typed.length();
    word = isName ? StringUtils.chop(last.text()) : "";
    site =
        !isName
            ? null
            : ENDINGS.stream()
                .flatMap(
                    ending ->
                        Stream.ofNullable(
                            CheckedFiles.siteAt(
                                new SourceFile(
                                    "", "", typed + ending.formatted(closersFor(tokens))),
                                last.span().start())))
                .findFirst()
                .orElse(null);
  }

  /** What closes the brackets that are open after these tokens. */
  private static String closersFor(List<Token> tokens) {
    Deque<String> open = new ArrayDeque<>();
    String before = "";
    for (Token token : tokens) {
      if (token.is("(") || token.is("[") || token.is("{")) {
        open.push(
            token.is("[")
                ? "]"
                : token.is("{") ? ";}" : before.equals("accumulate") ? COUNTED : ")");
      } else if (token.is(")") || token.is("]") || token.is("}")) {
        open.pollFirst();
      } else if (token.is(";") && COUNTED.equals(open.peek())) {
        open.pop();
        open.push(")");
      }
      before = token.text();
    }
    return String.join("", open);
  }

  List<CompletionItem> completions() {
    if (site == null) {
      return List.of();
    }
    List<CompletionItem> items = new ArrayList<>();
    site.members().forEach(member -> items.add(item(member)));
    site.variables()
        .keySet()
        .forEach(name -> items.add(item(name, CompletionItemKind.Variable, "")));
    boolean inPattern = site.place() == NameSite.Place.VALUE && !site.members().isEmpty();
    if (site.place() == NameSite.Place.VALUE) {
      Stream.of(Effect.values())
          .forEach(effect -> items.add(item(effect.name(), CompletionItemKind.EnumMember, "")));
      if (!inPattern) {
        items.add(
            item(
                "insertLogical",
                CompletionItemKind.Function,
                "States a fact for as long as the rule matches."));
      }
    }
    if (site.place() != NameSite.Place.AFTER_DOT
        && (!inPattern || (!word.isEmpty() && Character.isUpperCase(word.charAt(0))))) {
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
    if (site == null) {
      return "";
    }
    String members =
        site.members().stream()
            .filter(member -> member.name().equals(word))
            .map(Cursor::described)
            .collect(joining("\n\n"));
    Expr variable = site.variables().get(word);
    Class<?> type = variable != null ? variable.type().raw() : Library.named(word);
    if (!members.isEmpty() || type == null) {
      return members;
    }
    return variable != null && variable.origin().detail() instanceof JavaMember member
        ? described(member)
        : "`"
            + type.getSimpleName()
            + "`\n\n"
            + FactDocs.of(type)
            + "\n\n"
            + Library.methods(type, true).stream()
                .filter(JavaMember::isField)
                .map(each -> "`" + each.name() + "`")
                .collect(joining(", "));
  }

  private static String described(JavaMember member) {
    return "`"
        + FactDocs.signature(member)
        + "`: "
        + FactDocs.typeOf(member)
        + "\n\n"
        + FactDocs.of(member);
  }

  private static CompletionItem item(JavaMember member) {
    CompletionItem item =
        item(
            member.name(),
            member.isField() ? CompletionItemKind.Field : CompletionItemKind.Method,
            FactDocs.of(member));
    item.setDetail(FactDocs.signature(member) + ": " + FactDocs.typeOf(member));
    return item;
  }

  private static CompletionItem item(String label, CompletionItemKind kind, String documentation) {
    CompletionItem item = new CompletionItem(label);
    item.setKind(kind);
    item.setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, documentation));
    return item;
  }
}
