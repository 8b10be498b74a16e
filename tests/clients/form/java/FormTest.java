import static org.junit.jupiter.api.Assertions.assertEquals;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.AppiumDriver;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import support.AppiumSession;

class FormTest {
  private static final String ID = "com.example.shop:id/";
  private static final By TITLE = AppiumBy.id(ID + "title");
  private static final By NAME = AppiumBy.id(ID + "username");
  private static final By PROMO = AppiumBy.id("promo");
  private static final By REMEMBER = By.xpath("//*[@resource-id=\"com.example.shop:id/remember\"]");

  private AppiumDriver driver;

  private String textOf(By locator) {
    return driver.findElement(locator).getText();
  }

  private String textById(String name) {
    return textOf(AppiumBy.id(ID + name));
  }

  @Test
  void form() throws Exception {
    driver = AppiumSession.open();
    try {
      assertEquals("Welcome", textOf(TITLE));
      assertEquals("Username", textOf(NAME));
      assertEquals("Promo code", textOf(PROMO));
      assertEquals("Remember me", textOf(REMEMBER));
      assertEquals("Terms", textById("terms"));
      assertEquals("Sign in", textById("sign_in"));
    } finally {
      driver.quit();
    }
  }
}
