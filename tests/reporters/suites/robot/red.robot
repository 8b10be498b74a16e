*** Settings ***
Resource         shop.resource
Test Setup       Open Shop
Test Teardown    Leave Shop

*** Variables ***
${EXPECTED}    0

*** Test Cases ***
Wrong Total
    ${total}=    Read Total
    Should Be Equal    ${total}    13

Missing Button
    Run Keyword    Click Element    accessibility_id=checkout

Passes On A Rerun
    ${total}=    Read Total
    Should Be Equal    ${total}    ${EXPECTED}

Fails Before Its Own Close
    TRY
        ${total}=    Read Total
        Should Be Equal    ${total}    14
    FINALLY
        Close Application
    END
    [Teardown]    NONE

Teardown Error
    No Operation
    [Teardown]    Click Element    accessibility_id=leave

Skipped By Its Teardown
    Fail    A known bug
    [Teardown]    Skip

Same Name
    Fail    The first of two

Same Name
    No Operation
