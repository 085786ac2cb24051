package io.taintwise.rulebook.compile;

import io.taintwise.rulebook.compile.monitor.MonitoredCode;
import java.util.Map;

/** Holds the classes of one rule set, so that they are unloaded with it. */
final class RuleClassLoader extends ClassLoader {
  private final Map<String, byte[]> files;

  RuleClassLoader(Map<String, byte[]> files) {
    super(RuleClassLoader.class.getClassLoader());
    this.files = files;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = files.get(name.replace('.', '/') + ".class");
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] monitored = MonitoredCode.of(bytes);
    return defineClass(name, monitored, 0, monitored.length);
  }
}
