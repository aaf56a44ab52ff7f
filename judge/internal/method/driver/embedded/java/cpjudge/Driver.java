package cpjudge;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls a solution's methods. Package method describes what is read and written.
 *
 * <p>It uses only what Java 8 has. Lambdas and "+" on strings are kept to the paths of failure, since
 * their first use takes longer than most solutions.
 */
final class Driver {
  private static final String MARKER = "\u001ecpjudge-result ";

  private final Class<?> owner;
  private final List<Nodes> kinds = new ArrayList<>();
  private final List<Method[]> functions = new ArrayList<>();
  private final Input in = new Input(kinds);
  private Constructor<?> constructor;

  Driver(String owner) throws ClassNotFoundException {
    this.owner = load(owner);
  }

  /** Adds a linked type. */
  void kind(String name, String... fields) throws ClassNotFoundException {
    kinds.add(new Nodes(load(name), kinds.size(), fields));
  }

  /** Chooses the constructor for a case that has arguments for one. */
  void constructor(String... types) throws NoSuchMethodException {
    constructor = overload(owner.getDeclaredConstructors(), owner.getName(), types);
  }

  /** Adds a function. The one called then, if that is not empty, takes its result. */
  void function(String name, String then, String... types) throws NoSuchMethodException {
    Method[] all = owner.getDeclaredMethods();
    functions.add(new Method[] {overload(all, name, types), then.isEmpty() ? null : overload(all, then, "")});
  }

  /** Makes the calls of every case. */
  void run() throws Throwable {
    PrintStream prints = new PrintStream(System.out, true) {
      @Override
      public void close() { // the result has yet to go the same way
        flush();
      }
    };
    System.setOut(prints);
    do {
      Output out = runCase();
      System.out.flush();
      prints.flush();
      out.finish(new FileOutputStream(FileDescriptor.out));
    } while (in.nextCase());
  }

  private Output runCase() throws Throwable {
    Output out = new Output(kinds, MARKER);
    try {
      in.tables();
      Object instance = construct();
      while (in.nextLine()) {
        call(instance, out);
      }
    } catch (InvocationTargetException e) {
      throw withoutDriver(e.getCause());
    } catch (ExceptionInInitializerError e) {
      throw withoutDriver(e);
    }
    return out;
  }

  private Object construct() throws IOException, ReflectiveOperationException {
    in.nextLine();
    in.nextInt();
    in.nextInt();
    if (in.more()) {
      return constructor.newInstance(arguments(constructor));
    }
    Method[] first = functions.get(0);
    if (functions.size() == 1 && first[1] == null && Modifier.isStatic(first[0].getModifiers())) {
      return null;
    }
    return overload(owner.getDeclaredConstructors(), owner.getName()).newInstance();
  }

  private void call(Object instance, Output out) throws IOException, ReflectiveOperationException {
    Method[] function = functions.get(in.nextInt());
    int observed = in.nextInt();
    Object[] args = arguments(function[0]);
    Object result = function[0].invoke(instance, args);
    if (function[1] != null) {
      result = function[1].invoke(instance, result);
    }
    out.item(result, observed < 0 ? null : args[observed]);
  }

  private Object[] arguments(Executable callee) throws IOException, ReflectiveOperationException {
    Type[] types = callee.getGenericParameterTypes();
    Object[] args = new Object[types.length];
    for (int i = 0; i < args.length; i++) {
      args[i] = in.read(types[i]);
    }
    in.more(); // takes the line's closing bracket
    return args;
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, Driver.class.getClassLoader());
  }

  /** Goes by the number of parameters, and among equals by the simple names of their types. */
  private static <T extends Executable> T overload(T[] all, String name, String... types)
      throws NoSuchMethodException {
    T found = null;
    for (T candidate : all) {
      if (candidate.getName().equals(name) && candidate.getParameterCount() == types.length
          && !candidate.isSynthetic() && (found == null || takes(candidate, types))) {
        found = candidate;
      }
    }
    if (found == null) {
      throw new NoSuchMethodException(name + " with " + types.length + " parameters");
    }
    found.setAccessible(true);
    return found;
  }

  private static boolean takes(Executable callee, String[] names) {
    Class<?>[] types = callee.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (!types[i].getSimpleName().equals(names[i])) {
        return false;
      }
    }
    return true;
  }

  /** Cuts a stack trace where the solution's frames end. */
  private static Throwable withoutDriver(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < 100; depth++) { // causes can form a ring
      StackTraceElement[] trace = cause.getStackTrace();
      int end = trace.length;
      while (end > 0 && trace[end - 1].getClassName().matches("(cpjudge|java|jdk|sun)\\..*")) {
        end--;
      }
      cause.setStackTrace(Arrays.copyOf(trace, end));
      cause = cause.getCause();
    }
    return thrown;
  }
}
