package io.taintwise.rulebook.compile;

import static java.util.Objects.requireNonNullElse;

import io.taintwise.rulebook.Outline;
import io.taintwise.rulebook.Outline.PartKind;
import io.taintwise.rulebook.RuleText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.RecognitionException;
import org.drools.drl.ast.descr.AccumulateDescr;
import org.drools.drl.ast.descr.AndDescr;
import org.drools.drl.ast.descr.AnnotationDescr;
import org.drools.drl.ast.descr.AttributeDescr;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.ConditionalElementDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.PatternDescr;
import org.drools.drl.ast.descr.PatternDestinationDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.parser.DRLFactory;
import org.jspecify.annotations.Nullable;
import org.kie.internal.builder.conf.LanguageLevelOption;

/**
 * Outlines a rule file with Drools' parser. One with a syntax error is outlined as far as it goes.
 */
final class OutlineParser {
  private final String code;
  private final List<Outline.Part> parts = new ArrayList<>();

  private OutlineParser(String text) {
    code = RuleText.code(text);
  }

  static List<Outline.Part> parse(String text) {
    OutlineParser parser = new OutlineParser(text);
    try {
      PackageDescr file =
          DRLFactory.buildParser(text + "\n", LanguageLevelOption.DRL6).compilationUnit();
      if (file != null) {
        parser.addFile(file);
      }
    } catch (RecognitionException | StackOverflowError unreadable) {
      // The compiler meets the same fault, and reports it.
    }
    return List.copyOf(parser.parts);
  }

  private void addFile(PackageDescr file) {
    file.getImports().forEach(each -> add(PartKind.IMPORT, each.getTarget(), each));
    file.getGlobals().forEach(each -> add(PartKind.GLOBAL, "global", each));
    if (file.getUnit() != null) {
      add(PartKind.GLOBAL, "unit", file.getUnit());
    }
    file.getTypeDeclarations().forEach(each -> add(PartKind.TYPE, each.getTypeName(), each));
    file.getEnumDeclarations().forEach(each -> add(PartKind.TYPE, each.getTypeName(), each));
    file.getFunctions().forEach(each -> add(PartKind.FUNCTION_OR_QUERY, each.getName(), each));
    for (RuleDescr rule : file.getRules()) {
      if (rule.isQuery()) {
        add(PartKind.FUNCTION_OR_QUERY, rule.getName(), rule);
      } else if (rule.getName() != null) {
        addRule(rule);
      }
    }
  }

  private void addRule(RuleDescr rule) {
    int start = rule.getStartCharacter();
    int after = Math.min(code.length(), rule.getEndCharacter());
    boolean closed = after > start && code.startsWith("end", after - "end".length());
    int end = closed ? after - "end".length() : code.length();
    int then =
        rule.getConsequence() == null
            ? end
            : Math.min(end, offsetOf(rule.getConsequenceLine(), rule.getConsequencePattern()));
    if (then < start) {
      then = end;
    }
    // The parser keeps no position for this keyword.
    Matcher when = Pattern.compile("(?<![\\w$.])when\\b").matcher(code).region(start, then);
    AnnotationDescr summary = rule.getAnnotation("summary");
    parts.add(new Outline.Part(PartKind.RULE, rule.getName(), start, end));
    parts.add(
        new Outline.Part(
            PartKind.SUMMARY, summary == null ? "" : unquoted(summary.getValue()), start, start));
    parts.add(new Outline.Part(PartKind.WHEN, "", when.find() ? when.start() : then, then));
    parts.add(new Outline.Part(PartKind.THEN, "", then, end));
    addPatterns(rule.getLhs(), true);
    for (AttributeDescr attribute : rule.getAttributes().values()) {
      // The parser starts an attribute after its name.
      int at = Math.max(0, code.lastIndexOf(attribute.getName(), attribute.getStartCharacter()));
      parts.add(new Outline.Part(PartKind.ATTRIBUTE, attribute.getName(), at, at));
    }
  }

  private void addPatterns(@Nullable BaseDescr condition, boolean joined) {
    if (condition instanceof PatternDescr pattern) {
      boolean plain = joined && pattern.getSource() == null;
      add(
          plain ? PartKind.JOINED_PATTERN : PartKind.OTHER_PATTERN,
          pattern.getObjectType(),
          pattern);
      if (pattern.getSource() instanceof PatternDestinationDescr collecting) {
        addPatterns(
            collecting instanceof AccumulateDescr accumulate
                ? accumulate.getInput()
                : collecting.getInputPattern(),
            false);
      }
    } else if (condition instanceof ConditionalElementDescr group) {
      group.getDescrs().forEach(each -> addPatterns(each, joined && group instanceof AndDescr));
    }
  }

  private void add(PartKind kind, @Nullable String name, BaseDescr parsed) {
    int start = Math.min(code.length(), Math.max(0, parsed.getStartCharacter()));
    parts.add(
        new Outline.Part(
            kind,
            requireNonNullElse(name, ""),
            start,
            Math.min(code.length(), Math.max(start, parsed.getEndCharacter()))));
  }

  private int offsetOf(int line, int column) {
    return code.lines().limit(Math.max(0, line - 1)).mapToInt(each -> each.length() + 1).sum()
        + column;
  }

  private static String unquoted(@Nullable Object value) {
    return Objects.toString(value, "")
        .strip()
        .replaceAll("^[\"']|[\"']$", "")
        .replace("\\\"", "\"");
  }
}
