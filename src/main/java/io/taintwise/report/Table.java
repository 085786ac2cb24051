package io.taintwise.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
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
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      if (row.size() == widths.length) {
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int column = 0; column < row.size(); column++) {
        line.append(StringUtils.rightPad(row.get(column), widths[column])).append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
