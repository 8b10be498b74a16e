*** Settings ***
Resource          shop.resource
Suite Setup       Open Shop With Wrong Total
Suite Teardown    Leave Shop

*** Test Cases ***
Never Runs
    No Operation

*** Keywords ***
Open Shop With Wrong Total
    Open Shop
    ${total}=    Read Total
    Should Be Equal    ${total}    15
