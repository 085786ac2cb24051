package io.taintwise.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.taintwise.testing.Served;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium, found on PATH. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--hide-scrollbars");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    show(1280, "light");
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(program + " is not on PATH"));
  }

  void show(int width, String colors) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 860, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colors))));
  }

  void open(String url) {
    driver.get(url);
  }

  /**
   * Opens tabs with {@code first}, runs {@code between} once, and then visits each with {@code
   * last}.
   */
  void inTabs(int count, Runnable first, Runnable between, Runnable last) {
    String home = driver.getWindowHandle();
    List<String> tabs = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      tabs.add(driver.switchTo().newWindow(WindowType.WINDOW).getWindowHandle());
      first.run();
    }
    between.run();
    for (String tab : tabs) {
      driver.switchTo().window(tab);
      last.run();
    }
    tabs.forEach(tab -> driver.switchTo().window(tab).close());
    driver.switchTo().window(home);
  }

  String address() {
    return driver.getCurrentUrl();
  }

  String text(String selector) {
    return (String)
        script(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText).join('\\n')",
            selector);
  }

  void awaitText(String selector, String... parts) {
    Served.eventually(() -> assertThat(text(selector)).contains(parts));
  }

  /** By keyboard, as everything on the page must work. */
  void type(String selector, CharSequence... keys) {
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              WebElement element = driver.findElement(By.cssSelector(selector));
              if (element.getTagName().equals("input")) {
                element.clear();
              }
              element.sendKeys(keys);
            });
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  /** What the page has logged since the last call, breaches of its policy included. */
  List<String> complaints() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  void photograph(String name) throws IOException {
    Files.write(
        Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
