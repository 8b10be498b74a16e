package till;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

class JupiterTest {
  @Test
  void pays() throws Exception {
    Till.expect("pays", "pay");
  }

  @Test
  void refunds() throws Exception {
    Till.expect("refunds", "gone");
  }

  @Test
  void exports() throws Exception {
    Till.expect("exports", "flaky");
  }

  @Test
  @Disabled
  void prints() {}

  @Test
  void lists() throws Exception {
    Till.expect("lists", "list");
  }
}
