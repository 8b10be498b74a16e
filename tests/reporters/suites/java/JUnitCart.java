import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(RecorderExtension.class)
class JUnitCart {
  Shop shop;

  @BeforeEach
  void open() throws Exception {
    shop = new Shop();
  }

  @AfterEach
  void leave() {
    shop.leave();
  }

  @Test
  void wrongTotal() throws Exception {
    Shop.waitForOtherTest();
    assertEquals("13", shop.total());
  }

  @Test
  void missingButton() throws Exception {
    Shop.waitForOtherTest();
    shop.tap("checkout");
  }

  @ParameterizedTest(name = "one name for both")
  @ValueSource(strings = {"14", "12"})
  void total(String expected) {
    assertEquals(expected, shop.total());
  }

  @Test
  void skipped() {
    Assumptions.abort();
  }

  @Test
  @Disabled
  void disabled() {}

  @Nested
  class BrokenSetup {
    @BeforeEach
    void check() {
      assertEquals("15", shop.total());
    }

    @Test
    void neverStarts() {}
  }

  @Nested
  class BrokenClass {
    @BeforeAll
    static void prepare() {
      throw new IllegalStateException("No test data");
    }

    @Test
    void neverRuns() {}
  }
}
