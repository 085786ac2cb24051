import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.File;
import java.io.IOException;

/** The least that any JVM reader of a JSON file must spend: Jackson's skipChildren over it. */
public final class Floor {
  public static void main(String[] args) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(new File(args[0]))) {
      parser.nextToken();
      parser.skipChildren();
    }
  }
}
