package io.taintwise.report;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A titled table, for a terminal or as Markdown. Its rows are made only as far as they are shown.
 */
public record Section(
    String title, int size, int shown, List<String> headings, Stream<List<Object>> rows) {
  private static final int MOST_ROWS = 40;

  /**
   * The headings have a bar between them. On a terminal, one that starts with + gets a line of its
   * own.
   */
  public static <T> Section of(
      String title, List<T> items, String headings, Function<T, List<Object>> row) {
    return of(title, items, MOST_ROWS, headings, row);
  }

  public static <T> Section of(
      String title, List<T> items, int most, String headings, Function<T, List<Object>> row) {
    String counted = title + " (" + items.size() + ")";
    List<String> columns = List.of(headings.split("\\|", -1));
    return new Section(counted, items.size(), most, columns, items.stream().limit(most).map(row));
  }

  /** Prints nothing if it has no rows. */
  public void print(PrintWriter out) {
    if (size == 0) {
      return;
    }
    out.println();
    out.println(title);
    String[] columns =
        headings.stream()
            .filter(heading -> !heading.startsWith("+"))
            .map(heading -> heading.toUpperCase(Locale.ROOT))
            .toArray(String[]::new);
    Table table = new Table(columns);
    for (List<Object> row : rows.toList()) {
      table.row(row.subList(0, columns.length).toArray());
      row.stream()
          .skip(columns.length)
          .filter(cell -> !cell.toString().isEmpty())
          .forEach(cell -> table.note("  " + cell));
    }
    if (size > shown) {
      table.note(rest());
    }
    table.print(out, "  ");
  }

  public void printMarkdown(PrintWriter out) {
    if (size == 0) {
      return;
    }
    out.println(
        "\n#### " + title + "\n\n| " + String.join(" | ", headings).replace("+", "") + " |");
    out.println("|---".repeat(headings.size()) + "|");
    rows.forEach(
        row -> out.println(row.stream().map(Section::code).collect(joining(" | ", "| ", " |"))));
    if (size > shown) {
      out.println("\n" + rest());
    }
  }

  private String rest() {
    return "and " + (size - shown) + " more; the JSON form lists all";
  }

  /** In a code span, users' text makes no link, mention or markup. */
  public static String code(Object cell) {
    String text = Terminal.safe(cell).replace('`', '\'').replace("\\|", "\\ |").replace("|", "\\|");
    return text.isEmpty() ? "" : "`" + text + "`";
  }
}
