import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites enjarify's classes in the given folder, which must be on the class path. They are for Java 5, whose
 * interfaces had no static or default methods, and they lack the annotations and generic types that Gson reads.
 */
class Repair extends ClassVisitor {
  private static final String MODELS = "io/appium/uiautomator2/model/api/";
  private static final Map<String, String> JSON_NAMES = Map.of(
      MODELS + "ElementModel.jwpElementId", "ELEMENT",
      MODELS + "ElementModel.w3cElementId", "element-6066-11e4-a52e-4f735466cecf");
  private static final Map<String, String> LIST_ITEMS = Map.of(
      MODELS + "actions/W3CActionsModel.actions", MODELS + "actions/W3CItemModel",
      MODELS + "actions/W3CItemModel.actions", MODELS + "actions/W3CGestureModel");

  private String className;

  public static void main(String[] args) throws IOException {
    for (Path file : Files.walk(Path.of(args[0])).filter(path -> path.toString().endsWith(".class")).toList()) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(Files.readAllBytes(file)).accept(new Repair(writer), 0);
      Files.write(file, writer.toByteArray());
    }
  }

  Repair(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
    super.visit(Opcodes.V1_8, access, name, signature, parent, interfaces);
  }

  @Override
  public FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
    String key = className + "." + name;
    if (LIST_ITEMS.containsKey(key)) signature = "Ljava/util/List<L" + LIST_ITEMS.get(key) + ";>;";
    FieldVisitor field = super.visitField(access, name, type, signature, value);
    if (JSON_NAMES.containsKey(key)) {
      var annotation = field.visitAnnotation("Lcom/google/gson/annotations/SerializedName;", true);
      annotation.visit("value", JSON_NAMES.get(key));
      annotation.visitEnd();
    }
    return field;
  }

  @Override
  public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
    return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, type, signature, exceptions)) {
      @Override
      public void visitMethodInsn(int opcode, String owner, String method, String methodType, boolean isMarked) {
        boolean isDirect = opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL;
        super.visitMethodInsn(opcode, owner, method, methodType, isMarked || isDirect && isInterface(owner));
      }
    };
  }

  /** Reads the class's header alone, since loading it would need Android. */
  private static boolean isInterface(String name) {
    try (var stream = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      if (stream == null) return false;
      byte[] bytes = stream.readAllBytes();
      // ASM refuses the classes of a JDK newer than itself, though their headers are the same.
      bytes[7] = Opcodes.V1_8;
      return (new ClassReader(bytes).getAccess() & Opcodes.ACC_INTERFACE) != 0;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
