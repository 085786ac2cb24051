package io.taintwise.rulebook.compile.monitor;

import java.util.Set;
import org.drools.model.operators.MatchesOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites an author's compiled rules so that they can be stopped, which Java cannot do to a thread
 * from outside. Rules have no loops, so what runs long is a recursion or a regular expression.
 */
public final class MonitoredCode {
  private static final String MATCHES = Type.getInternalName(MatchesOperator.class);
  private static final String BOUNDED = Type.getInternalName(BoundedRegex.class);
  private static final Set<String> REGEX_METHODS =
      Set.of(
          "java/lang/String.matches",
          "java/lang/String.replaceAll",
          "java/lang/String.replaceFirst",
          "java/lang/String.split",
          "java/util/regex/Pattern.matcher",
          "java/util/regex/Pattern.matches");

  private MonitoredCode() {}

  public static byte[] of(byte[] compiled) {
    ClassWriter writer = new ClassWriter(0);
    new ClassReader(compiled)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access,
                  String name,
                  String descriptor,
                  String signature,
                  String[] exceptions) {
                return new Rewriter(
                    super.visitMethod(access, name, descriptor, signature, exceptions));
              }
            },
            0);
    return writer.toByteArray();
  }

  private static final class Rewriter extends MethodVisitor {
    Rewriter(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(RuleMonitor.class),
          "checkpoint",
          "()V",
          false);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      super.visitFieldInsn(
          opcode, owner.replace(MATCHES, BOUNDED), name, descriptor.replace(MATCHES, BOUNDED));
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (REGEX_METHODS.contains(owner + "." + name)) {
        // The receiver becomes the first argument.
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC,
            BOUNDED,
            name,
            opcode == Opcodes.INVOKESTATIC
                ? descriptor
                : descriptor.replace("(", "(L" + owner + ";"),
            false);
      } else {
        super.visitMethodInsn(
            opcode, owner.replace(MATCHES, BOUNDED), name, descriptor, isInterface);
      }
    }
  }
}
