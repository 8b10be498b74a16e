import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.AppiumDriver;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.support.ui.ExpectedCondition;
import org.openqa.selenium.support.ui.ExpectedConditions;
import org.openqa.selenium.support.ui.WebDriverWait;
import support.AppiumSession;

/** Ten tests of the shop. Its next release breaks the first four; the two after them check for an absence. */
class ShopTest {
  private AppiumDriver driver;

  @BeforeEach
  void open() throws Exception {
    driver = AppiumSession.open();
  }

  @AfterEach
  void quit() {
    driver.quit();
  }

  private static By byId(String name) {
    return AppiumBy.id(name.contains(":") ? name : "com.example.shop:id/" + name);
  }

  private static By byText(String text) {
    return AppiumBy.xpath("//*[@text=\"" + text + "\"]");
  }

  private void tap(By locator) {
    driver.findElement(locator).click();
  }

  private String textOf(String name) {
    return driver.findElement(byId(name)).getText();
  }

  private void waitFor(ExpectedCondition<?> condition) {
    new WebDriverWait(driver, Duration.ofMillis(300), Duration.ofMillis(100)).until(condition);
  }

  private void browse() {
    tap(byText("Continue as guest"));
  }

  @Test
  void signsIn() {
    driver.findElement(byId("username")).sendKeys("ada");
    driver.findElement(byId("password")).sendKeys("hunter2-secret");
    tap(byId("sign_in"));
    driver.findElement(byId("product_list"));
  }

  @Test
  void opensMore() {
    browse();
    tap(byId("more"));
    waitFor(ExpectedConditions.presenceOfElementLocated(byId("empty_cart")));
  }

  @Test
  void opensCompass() {
    browse();
    tap(byText("Compass"));
    assertEquals("Compass", textOf("detail_name"));
  }

  @Test
  void countsCart() {
    browse();
    tap(byId("add"));
    assertEquals("Cart: 1", textOf("cart_count"));
  }

  @Test
  void showsNoError() {
    assertThrows(NoSuchElementException.class, () -> driver.findElement(byId("error")));
  }

  @Test
  void closesTerms() {
    tap(byId("terms"));
    driver.findElement(byId("android:id/alertTitle"));
    tap(byId("android:id/button2"));
    waitFor(ExpectedConditions.invisibilityOfElementLocated(byId("android:id/alertTitle")));
  }

  @Test
  void welcomes() {
    assertEquals("Welcome", textOf("title"));
  }

  @Test
  void remembers() {
    tap(byId("remember"));
    assertEquals("true", driver.findElement(byId("remember")).getAttribute("checked"));
  }

  @Test
  void showsPrice() {
    browse();
    tap(byText("Backpack"));
    assertEquals("$8.99", textOf("detail_price"));
  }

  @Test
  void startsEmpty() {
    browse();
    assertEquals("Cart: 0", textOf("cart_count"));
  }
}
