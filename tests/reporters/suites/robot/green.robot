*** Settings ***
Resource          shop.resource
Suite Setup       Open Shop
Suite Teardown    Leave Shop

*** Test Cases ***
Right Total
    ${total}=    Read Total
    Should Be Equal    ${total}    12
