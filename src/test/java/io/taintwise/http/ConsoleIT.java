package io.taintwise.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.taintwise.testing.Fixtures;
import io.taintwise.testing.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("browser")
class ConsoleIT {
  private static final String MARKUP = "<img src=x onerror=document.title=1><b>bold</b>";
  private static final String FLEET =
      Fixtures.node("sick", "{key: outage, effect: NoExecute}")
          + Fixtures.node("well", "")
              .replace("name: well", "name: well, annotations: {note: '" + MARKUP + "'}")
          + Fixtures.pod("web", "sick", Fixtures.tolerating("outage", 3600))
          + Fixtures.pod("cart", "well", "");

  private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @BeforeEach
  void leaveTheLastPage() {
    browser.open("about:blank");
    browser.show(1280, "light");
    browser.complaints();
  }

  @Test
  void factsAppearAndLeadToTheirReasonsAndRules() {
    try (Served served = new Served(folder).ready()) {
      browser.open(served.url());
      browser.awaitText("main", "curl --data-binary @- " + served.url() + "/v1/facts");

      served.post("/v1/facts", FLEET);
      browser.awaitText(".map", "sick", "1 coming", "well");
      browser.type("input[name=name]", "wel", Keys.ENTER);
      Served.eventually(
          () -> assertThat(browser.text(".map")).contains("well").doesNotContain("sick"));

      browser.type("nav a[href$=timeline]", Keys.ENTER);
      browser.awaitText("main", "1 eviction coming", "in 59m");
      browser.type("main a[href$='Pod/shop/web']", Keys.ENTER);
      browser.awaitText("main", "Evict from Node/sick", "expose-pods");
      assertThat(browser.address()).endsWith("#/why/Pod/shop/web");
      browser.type("main a[href*='exposure.drl']", Keys.ENTER);
      browser.awaitText(".source [aria-current]", "rule \"expose-pods\"");

      browser.open(served.url() + "/#/rules");
      browser.awaitText("tr:has(b)", "expose-pods", "evict-pod-when-toleration-ends");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void aWhatIfAppliesNothingAndMarkupStaysText() {
    try (Served served = new Served(folder).ready()) {
      served.post("/v1/facts", FLEET);
      browser.open(served.url() + "/#/why/Node/well");
      browser.awaitText("main", MARKUP);
      assertThat(browser.script("return document.querySelectorAll('main img, main td b').length"))
          .isEqualTo(0L);

      browser.type("main a[href*='what-if']", Keys.ENTER);
      browser.type("select", "Add a taint");
      browser.type("input[name=value]", "drill:NoExecute", Keys.ENTER);
      browser.awaitText("main", "Evictions added 1", "Pod/shop/cart", "2 (+1)");
      browser.type("input[name=target]", "Nodes in no zone", Keys.ENTER);
      browser.awaitText("main", "Taints added 2");
      assertThat(served.get("/v1/decisions").body()).doesNotContain("drill");
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void saysWhenASaveIsRejectedAndWhenTheConnectionIsLost() throws IOException {
    Path rule = Files.createDirectories(folder.resolve("rules")).resolve("mine.drl");
    try (Served served = new Served(folder).ready()) {
      browser.open(served.url());
      browser.awaitText("#status", "revision");
      Fixtures.write(rule, "rule \"mine\"\nwhen\n    Pod(nod == null)\nthen\nend\n");
      browser.awaitText("#rejected:not([hidden])", "mine.drl:3", "did you mean `node`");
      browser.photograph("rejected");
      Files.delete(rule);
      Served.eventually(() -> assertThat(browser.text("#rejected:not([hidden])")).isEmpty());
    }
    browser.awaitText("#connection:not([hidden])", "The connection is lost");
  }

  @Test
  void asksForAToken() {
    try (Served served =
        new Served(
                folder,
                "--tokens",
                Fixtures.write(folder.resolve("tokens"), "read 0123456789abcdef\n"))
            .ready()) {
      browser.open(served.url());
      browser.type("#token input", "wrong", Keys.ENTER);
      browser.awaitText("#token:not([hidden])", "does not accept");
      browser.type("#token input", "0123456789abcdef", Keys.ENTER);
      browser.awaitText("main", "No clusters or nodes yet");
    }
  }

  @Test
  void everyViewOfTheDemoFitsALaptopAndAPhone() throws IOException {
    Map<String, String> views =
        Map.of(
            "fleet", "east-a-1",
            "timeline", "In order",
            "why/Pod/bank/ledger-east-a-1", "demo-freeze",
            "what-if?target=Nodes+in+west-a&change=taint&value=drill:NoExecute",
                "Right after the change",
            "rules", "expose-pods");
    try (Served served = new Served(folder, "--demo").ready()) {
      for (Map.Entry<String, String> view : views.entrySet()) {
        browser.open(served.url() + "/#/" + view.getKey());
        browser.awaitText("main", view.getValue());
        for (int width : List.of(1280, 380)) {
          browser.show(width, width < 1000 ? "dark" : "light");
          browser.photograph(view.getKey().replaceFirst("[/?].*", "") + "-" + width);
          assertThat(browser.script("return document.documentElement.scrollWidth"))
              .as(view.getKey())
              .isEqualTo((long) width);
        }
      }
      assertThat(browser.complaints()).isEmpty();
    }
    assertThat(folder.resolve("data")).doesNotExist();
  }
}
