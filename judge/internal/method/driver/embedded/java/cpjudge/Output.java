package cpjudge;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** Gathers what the calls gave, as one line of JSON in ASCII. */
final class Output {
  private static final int MOST_ITEMS = 5_000_000;
  private static final int MOST_DEPTH = 100;

  private final StringBuilder line;
  private final List<Nodes> kinds;
  private final Queue<Object> unwritten = new ArrayDeque<>();
  private Set<Object> reached;

  /** The result is nothing that the site could show. */
  private static final class Unwritable extends Exception {
    private static final long serialVersionUID = 1;

    Unwritable(String reason) {
      super(reason);
    }
  }

  Output(List<Nodes> kinds, String marker) {
    this.kinds = kinds;
    line = new StringBuilder(marker).append('[');
  }

  void item(Object result, Object argument) throws ReflectiveOperationException {
    int start = line.length();
    reached = null;
    try {
      line.append('[');
      value(result, 0);
      value(argument, 0);
      line.append('[');
      while (!unwritten.isEmpty()) {
        row(unwritten.remove());
      }
    } catch (Unwritable e) {
      unwritten.clear();
      line.setLength(start);
      line.append('[');
      text("\u001e!" + e.getMessage());
      line.append(",null,[");
    }
    close().append(',');
    close().append(',');
  }

  void finish(OutputStream stdout) throws IOException {
    close().append('\n');
    final int piece = 1 << 16; // so that a large result is not held three times
    for (int at = 0; at < line.length(); at += piece) {
      stdout.write(line.substring(at, Math.min(line.length(), at + piece)).getBytes(StandardCharsets.US_ASCII));
    }
  }

  private void row(Object node) throws ReflectiveOperationException, Unwritable {
    line.append('[');
    value(node, 0);
    for (Field field : kindOf(node).fields()) {
      value(field.get(node), 0);
    }
    close().append(',');
  }

  /** Writes a value and a comma. */
  private void value(Object value, int depth) throws Unwritable {
    if (depth > MOST_DEPTH) {
      throw new Unwritable("the result is a list that holds itself");
    }
    if (value == null || value instanceof Number || value instanceof Boolean) {
      line.append(value);
    } else if (value instanceof CharSequence || value instanceof Character) {
      text(value.toString());
    } else if (value.getClass().isArray()) {
      array(value, depth);
    } else if (kindOf(value) != null) {
      link(value);
    } else if (value instanceof Iterable) {
      items((Iterable<?>) value, depth);
    } else {
      throw new Unwritable("the result holds a " + value.getClass().getName() + ", which is no value of the site's");
    }
    line.append(',');
  }

  private void array(Object array, int depth) throws Unwritable {
    line.append('[');
    if (array instanceof int[]) {
      for (int n : (int[]) array) {
        line.append(n).append(',');
      }
    } else {
      for (int i = 0; i < Array.getLength(array); i++) {
        value(Array.get(array, i), depth + 1);
      }
    }
    close();
  }

  private void items(Iterable<?> items, int depth) throws Unwritable {
    int most = items instanceof Collection ? Math.max(MOST_ITEMS, ((Collection<?>) items).size()) : MOST_ITEMS;
    line.append('[');
    for (Object item : items) {
      if (most-- == 0) {
        throw new Unwritable("the result is an iterator that does not end");
      }
      value(item, depth + 1);
    }
    close();
  }

  private void link(Object node) {
    if (reached == null) {
      reached = Collections.newSetFromMap(new IdentityHashMap<>());
    }
    if (reached.add(node)) {
      unwritten.add(node);
    }
    Nodes nodes = kindOf(node);
    line.append("\"\\u001e").append(nodes.kind).append(':').append(nodes.numberOf(node)).append('"');
  }

  private Nodes kindOf(Object value) {
    for (Nodes nodes : kinds) {
      if (nodes.type.isInstance(value)) {
        return nodes;
      }
    }
    return null;
  }

  private void text(String text) {
    line.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        line.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        line.append(c);
      }
    }
    line.append('"');
  }

  /** Ends a list, in place of its last comma. */
  private StringBuilder close() {
    if (line.charAt(line.length() - 1) == ',') {
      line.setLength(line.length() - 1);
    }
    return line.append(']');
  }
}
