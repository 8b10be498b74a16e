Feature: Cart

  Scenario Outline: A total
    Then the total is <total>

    Examples:
      | total |
      | 13    |
      | 12    |

  @retried
  Scenario: A retry
    Then the second try passes
