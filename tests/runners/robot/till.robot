*** Settings ***
Resource         appium_session.resource
Suite Setup      Open Session
Suite Teardown   Close Application

*** Test Cases ***
Pays
    Expect    pays    pay

Refunds
    Expect    refunds    gone

Exports
    Expect    exports    flaky

Prints
    Skip

Lists
    Expect    lists    list

*** Keywords ***
Expect
    [Arguments]    ${test}    ${id}
    Get Webelement    id=test-${test}
    Get Webelement    id=${id}
