package cpjudge;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;

/** Reads JSON straight into the solution's types. The judge has written it, so it is not checked. */
final class Input {
  private final InputStream stdin = new FileInputStream(FileDescriptor.in);
  private final byte[] buffer = new byte[1 << 16];
  private final List<Nodes> kinds;
  private int at;
  private int end;
  private int[] ints = new int[16];

  Input(List<Nodes> kinds) {
    this.kinds = kinds;
  }

  /** Reads the first line. */
  void tables() throws IOException, ReflectiveOperationException {
    open();
    for (int kind = 0; more(); kind++) {
      Nodes nodes = kinds.get(kind);
      open();
      for (int row = 0; more(); row++) {
        open();
        for (Field field : nodes.fields()) {
          field.set(nodes.get(row), read(field.getGenericType()));
        }
        more();
      }
    }
  }

  /** Forgets the nodes of the case that has ended, and reports whether another follows. */
  boolean nextCase() throws IOException {
    for (Nodes nodes : kinds) {
      nodes.clear();
    }
    return next() == ';' && take() == ';';
  }

  /** Goes inside the next call, if there is one. */
  boolean nextLine() throws IOException {
    return next() == '[' && take() == '[';
  }

  /** Reports whether a list has another item, and if not leaves the list. */
  boolean more() throws IOException {
    if (next() != ']') {
      return true;
    }
    at++;
    return false;
  }

  int nextInt() throws IOException {
    return (int) nextLong();
  }

  Object read(Type type) throws IOException, ReflectiveOperationException {
    Class<?> raw = erased(type);
    int first = next();
    if (first == '[') {
      return raw.isArray() ? array(type, raw.getComponentType()) : collection(type, raw);
    }
    if (first == '"') {
      String text = text();
      return raw == char.class || raw == Character.class ? (Object) text.charAt(0) : text;
    }
    if (first == 'n' || first == 't' || first == 'f') {
      word();
      return first == 'n' ? null : (Object) (first == 't');
    }
    return number(raw);
  }

  private Object number(Class<?> type) throws IOException, ReflectiveOperationException {
    if (type == int.class || type == Integer.class) {
      return nextInt();
    }
    if (type == long.class || type == Long.class) {
      return nextLong();
    }
    for (Nodes nodes : kinds) {
      if (nodes.type == type) {
        return nodes.get(nextInt());
      }
    }
    String word = word();
    if (type == float.class || type == Float.class) {
      return Float.valueOf(word);
    }
    if (type == short.class || type == Short.class) {
      return Short.valueOf(word);
    }
    if (type == byte.class || type == Byte.class) {
      return Byte.valueOf(word);
    }
    if (type == BigInteger.class) {
      return new BigInteger(word);
    }
    if (type == double.class || type == Double.class || !word.matches("-?\\d{1,18}")) {
      return Double.valueOf(word);
    }
    long n = Long.parseLong(word);
    return n == (int) n ? (Object) (int) n : (Object) n;
  }

  private Object array(Type type, Class<?> component) throws IOException, ReflectiveOperationException {
    if (component == int.class) { // the usual large input, so without boxes
      open();
      int count = 0;
      for (; more(); count++) {
        if (count == ints.length) {
          ints = Arrays.copyOf(ints, 2 * count);
        }
        ints[count] = nextInt();
      }
      return Arrays.copyOf(ints, count);
    }
    List<Object> items =
        items(type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : component);
    Object array = Array.newInstance(component, items.size());
    if (!component.isPrimitive()) {
      return items.toArray((Object[]) array);
    }
    for (int i = 0; i < items.size(); i++) {
      Array.set(array, i, items.get(i));
    }
    return array;
  }

  private Object collection(Type type, Class<?> raw) throws IOException, ReflectiveOperationException {
    List<Object> items = items(
        type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class);
    if (raw.isInstance(items)) {
      return items;
    }
    if (raw.isAssignableFrom(LinkedList.class)) {
      return new LinkedList<>(items);
    }
    if (raw.isAssignableFrom(LinkedHashSet.class)) {
      return new LinkedHashSet<>(items);
    }
    return raw.getConstructor(Collection.class).newInstance(items);
  }

  private List<Object> items(Type type) throws IOException, ReflectiveOperationException {
    List<Object> items = new ArrayList<>(2); // the default of ten is too much for a pair
    open();
    while (more()) {
      items.add(read(type));
    }
    return items;
  }

  private static Class<?> erased(Type type) {
    if (type instanceof Class) {
      return (Class<?>) type;
    }
    if (type instanceof ParameterizedType) {
      return erased(((ParameterizedType) type).getRawType());
    }
    if (type instanceof GenericArrayType) {
      return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }
    return type instanceof WildcardType ? erased(((WildcardType) type).getUpperBounds()[0]) : Object.class;
  }

  private long nextLong() throws IOException {
    boolean negative = next() == '-';
    if (negative) {
      at++;
    }
    long n = 0;
    while (peek() >= '0' && peek() <= '9') {
      n = 10 * n + take() - '0';
    }
    if (peek() != ',' && peek() != ']') {
      throw new IOException("an argument is no integer: " + word());
    }
    return negative ? -n : n;
  }

  private String word() throws IOException {
    StringBuilder word = new StringBuilder();
    while (peek() >= 0 && peek() != ',' && peek() != ']') {
      word.append((char) take());
    }
    return word.toString();
  }

  private String text() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    take();
    for (int c = take(); c >= 0 && c != '"'; c = take()) {
      if (c == '\\') {
        c = take();
        if (c == 'u') { // only control characters are written so
          c = 0;
          for (int digit = 0; digit < 4; digit++) {
            c = 16 * c + Character.digit(take(), 16);
          }
        }
      }
      text.write(c);
    }
    return text.toString("UTF-8");
  }

  private void open() throws IOException {
    if (next() != '[') {
      throw new IOException("an argument is no list: " + word());
    }
    at++;
  }

  /** Returns the first byte of the next token. */
  private int next() throws IOException {
    while (peek() == ',' || peek() == '\n') {
      at++;
    }
    return peek();
  }

  private int peek() throws IOException {
    if (at >= end) {
      at = 0;
      end = stdin.read(buffer);
    }
    return end > 0 ? buffer[at] & 0xff : -1;
  }

  private int take() throws IOException {
    int c = peek();
    at++;
    return c;
  }
}
