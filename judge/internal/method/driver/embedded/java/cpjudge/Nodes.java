package cpjudge;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The nodes of one linked type, which are known by their numbers. */
final class Nodes {
  final Class<?> type;
  final int kind;

  private final String[] names;
  private final List<Object> table = new ArrayList<>();
  private Constructor<?> constructor;
  private Field[] fields;
  private Map<Object, Integer> numbers;

  Nodes(Class<?> type, int kind, String[] names) {
    this.type = type;
    this.kind = kind;
    this.names = names;
  }

  private static Constructor<?> plainConstructor(Class<?> type) {
    for (Constructor<?> candidate : type.getDeclaredConstructors()) {
      if (candidate.getParameterCount() == 0) {
        candidate.setAccessible(true);
        return candidate;
      }
    }
    return null;
  }

  /** Looks for them only when a node is passed, since the class may be a mere namesake of the site's. */
  Field[] fields() throws NoSuchFieldException {
    if (fields == null) {
      fields = new Field[names.length];
      for (int i = 0; i < names.length; i++) {
        fields[i] = type.getDeclaredField(names[i]);
        fields[i].setAccessible(true);
      }
    }
    return fields;
  }

  /** Returns a node of the input, whose row may be yet to come. */
  Object get(int number) throws ReflectiveOperationException {
    if (table.isEmpty()) {
      constructor = plainConstructor(type);
    }
    while (table.size() <= number) {
      table.add(constructor != null ? constructor.newInstance() : Allocator.allocate(type));
    }
    return table.get(number);
  }

  void clear() {
    table.clear();
    numbers = null;
  }

  /** Gives a new node the next number. */
  int numberOf(Object node) {
    if (numbers == null) {
      numbers = new IdentityHashMap<>(table.size());
      for (Object given : table) {
        numbers.put(given, numbers.size());
      }
    }
    numbers.putIfAbsent(node, numbers.size());
    return numbers.get(node);
  }

  /** Makes an object without its constructors. It reaches Unsafe by reflection, as javac warns of the name. */
  private static final class Allocator {
    private static Object unsafe;
    private static Method allocateInstance;

    static Object allocate(Class<?> type) throws ReflectiveOperationException {
      if (unsafe == null) {
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = field.get(null);
        allocateInstance = unsafe.getClass().getMethod("allocateInstance", Class.class);
      }
      return allocateInstance.invoke(unsafe, type);
    }
  }
}
