package workbook.compatibility;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** All that other code can use of some packages, one fact to a line, as the compiler sees it. */
final class ApiSignatures {
  private static final Set<Modifier> PROMISED =
      Set.of(
          Modifier.PROTECTED, Modifier.ABSTRACT, Modifier.STATIC, Modifier.FINAL, Modifier.SEALED);

  private final Elements elements;
  private final Types types;
  private final Collection<String> packages;
  private final SortedMap<String, Element> declared = new TreeMap<>();
  private final Set<String> inherited = new HashSet<>();

  ApiSignatures(JavacTask compiler, Collection<String> packages) {
    elements = compiler.getElements();
    types = compiler.getTypes();
    this.packages = packages;
    packages.forEach(name -> addTypesIn(elements.getPackageElement(name)));
  }

  /** Each line with the type or member that it is about. */
  SortedMap<String, Element> declared() {
    return declared;
  }

  boolean offers(String line) {
    return declared.containsKey(line) || inherited.contains(line);
  }

  private void addTypesIn(Element parent) {
    ElementFilter.typesIn(parent.getEnclosedElements()).stream()
        .filter(ApiSignatures::visible)
        .forEach(this::addType);
  }

  private void addType(TypeElement type) {
    String kind = type.getKind().name().toLowerCase(Locale.ROOT);
    String modifiers = type.getKind() == ElementKind.CLASS ? modifiers(type) : "";
    declared.put(line(type, modifiers + kind + " " + generics(type.getTypeParameters())), type);
    supertypes(type.asType())
        .forEach(parent -> declared.put(line(type, "extends " + parent), type));
    Retention retention = type.getAnnotation(Retention.class);
    if (retention != null) {
      declared.put(line(type, "retention " + retention.value()), type);
    }
    for (Target target : type.getAnnotationsByType(Target.class)) {
      Arrays.stream(target.value()).forEach(on -> declared.put(line(type, "target " + on), type));
    }
    for (Element member : elements.getAllMembers(type)) {
      if (visible(member) && !(member instanceof TypeElement)) {
        String line = line(type, signature((DeclaredType) type.asType(), member));
        if (member.getEnclosingElement().equals(type)) {
          declared.put(line, member);
        } else {
          inherited.add(line);
        }
      }
    }
    addTypesIn(type);
  }

  /** Direct and indirect, without the workbook's internal classes, which may come and go. */
  private Stream<TypeMirror> supertypes(TypeMirror type) {
    return types.directSupertypes(type).stream()
        .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)))
        .filter(parent -> visible(types.asElement(parent)))
        .filter(parent -> !parent.toString().equals("java.lang.Object"))
        .filter(parent -> !parent.toString().startsWith("workbook.") || isApi(parent));
  }

  private boolean isApi(TypeMirror type) {
    return packages.contains(elements.getPackageOf(types.asElement(type)).toString());
  }

  private String signature(DeclaredType owner, Element member) {
    TypeMirror type = types.asMemberOf(owner, member);
    if (member instanceof VariableElement field) {
      Object value = field.getConstantValue();
      return field.getKind() == ElementKind.ENUM_CONSTANT
          ? "constant " + field
          : modifiers(field)
              + (type + " " + field)
              + (value == null ? "" : " = " + elements.getConstantExpression(value));
    }
    ExecutableElement method = (ExecutableElement) member;
    ExecutableType signature = (ExecutableType) type;
    String parameters =
        signature.getParameterTypes().stream().map(ApiSignatures::plain).collect(joining(", "));
    String checked =
        signature.getThrownTypes().stream()
            .filter(thrown -> !isA(thrown, RuntimeException.class) && !isA(thrown, Error.class))
            .map(ApiSignatures::plain)
            .sorted()
            .collect(joining(", "));
    return (method.getDefaultValue() == null ? modifiers(method) : "")
        + generics(method.getTypeParameters())
        + (method.getKind() == ElementKind.CONSTRUCTOR
            ? "new"
            : signature.getReturnType() + " " + method.getSimpleName())
        + "("
        + (method.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters)
        + ")"
        + (checked.isEmpty() ? "" : " throws " + checked)
        + (method.getDefaultValue() == null ? "" : " default " + method.getDefaultValue());
  }

  private boolean isA(TypeMirror type, Class<?> parent) {
    return types.isSubtype(type, elements.getTypeElement(parent.getName()).asType());
  }

  private static String generics(List<? extends TypeParameterElement> parameters) {
    return parameters.isEmpty()
        ? ""
        : parameters.stream()
            .map(
                parameter ->
                    parameter
                        + parameter.getBounds().stream()
                            .map(ApiSignatures::plain)
                            .collect(joining(" & ", " extends ", "")))
            .collect(joining(", ", "<", "> "))
            .replace(" extends java.lang.Object", "");
  }

  private static String modifiers(Element element) {
    return element.getModifiers().stream()
        .filter(PROMISED::contains)
        .sorted()
        .map(modifier -> modifier + " ")
        .collect(joining());
  }

  private static String line(TypeElement type, String fact) {
    return type + ": " + plain(fact).strip();
  }

  /** Without annotations such as Nullable, which only some JDKs read from class files. */
  private static String plain(Object text) {
    return text.toString().replaceAll(" ?@[\\w.]+ (?=\\[|\\.\\.\\.)|@[\\w.]+ ", "");
  }

  private static boolean visible(Element element) {
    return element.getModifiers().contains(Modifier.PUBLIC)
        || element.getModifiers().contains(Modifier.PROTECTED);
  }
}
