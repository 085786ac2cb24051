package io.taintwise.rulebook.lint;

import io.taintwise.fact.object.ApiObject;
import io.taintwise.fact.object.Resource;
import io.taintwise.fact.value.FieldPath;
import io.taintwise.rulebook.FieldsReadByRules;
import io.taintwise.rulebook.syntax.Term;
import io.taintwise.rulebook.syntax.Terms;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds paths at which the object never has a value. */
record PathLint(BiConsumer<Term, String> report) {
  void check(Terms terms) {
    terms.all().stream()
        .flatMap(Term::withReceivers)
        .filter(
            term ->
                term.form() == Term.Form.MEMBER && FieldsReadByRules.BY_PATH.contains(term.name()))
        .forEach(
            term -> {
              Term object = term.receiver();
              Method method = term.member();
              if (object != null
                  && method != null
                  && ApiObject.class.isAssignableFrom(method.getDeclaringClass())) {
                String fault = faultIn(term.argument(), object);
                if (!fault.isEmpty()) {
                  report.accept(term, fault);
                }
              }
            });
  }

  private static String faultIn(@Nullable String path, Term object) {
    if (path == null) {
      return object.is(Resource.class)
          ? ""
          : "only the paths that are written out are read; write it as in text(\"spec.nodeName\")";
    }
    String malformed = FieldsReadByRules.faultInPath(path);
    if (!malformed.isEmpty()) {
      return malformed;
    }
    List<String> faults =
        object.kinds().stream()
            .map(kind -> KnownFields.faultIn(kind, FieldPath.parse(path)))
            .toList();
    return faults.isEmpty() || faults.contains("")
        ? ""
        : faults.get(Math.max(0, List.copyOf(object.kinds()).indexOf("Pod")));
  }
}
