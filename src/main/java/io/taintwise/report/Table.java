package io.taintwise.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aligned columns for a terminal. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  public Table(String... headings) {
    rows.add(List.of(headings));
  }

  public void row(@Nullable Object... cells) {
    rows.add(
        Stream.of(cells).map(cell -> cell == null ? "-" : Terminal.safe(cell.toString())).toList());
  }

  /** A line that runs across the columns. */
  public void note(String text) {
    rows.add(List.of(Terminal.safe(text)));
  }

  public boolean isEmpty() {
    return rows.size() == 1;
  }

  public void print(PrintWriter out, String indent) {
    int columns = rows.get(0).size();
    int[] widths =
        IntStream.range(0, columns)
            .map(
                column ->
                    rows.stream()
                        .filter(row -> row.size() == columns)
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
            .toArray();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        line.append(row.get(column))
            .append(" ".repeat(Math.max(0, widths[column] - row.get(column).length()) + 2));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
