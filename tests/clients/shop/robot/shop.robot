*** Settings ***
Documentation    Ten tests of the shop, which share one session and restart the app between them.
...              Its next release breaks the first four; the two after them check for an absence.
Resource         appium_session.resource
Suite Setup      Open Session
Suite Teardown   Close Application
Test Setup       Activate Application    com.example.shop
Test Teardown    Terminate Application    com.example.shop

*** Variables ***
${ID}    id=com.example.shop:id

*** Test Cases ***
Signs In
    Input Text    ${ID}/username    ada
    Input Password    ${ID}/password    hunter2-secret
    Click Element    ${ID}/sign_in
    Page Should Contain Element    ${ID}/product_list

Opens More
    Browse
    Click Element    ${ID}/more
    Wait Until Page Contains Element    ${ID}/empty_cart    timeout=0.3

Opens Compass
    Browse
    Click Element    xpath=//*[@text="Compass"]
    Element Text Should Be    ${ID}/detail_name    Compass

Counts Cart
    Browse
    Click Element    ${ID}/add
    Element Text Should Be    ${ID}/cart_count    Cart: 1

Shows No Error
    Page Should Not Contain Element    ${ID}/error

Closes Terms
    Click Element    ${ID}/terms
    Page Should Contain Element    id=android:id/alertTitle
    Click Element    id=android:id/button2
    Wait Until Page Does Not Contain Element    id=android:id/alertTitle    timeout=0.3

Welcomes
    Element Text Should Be    ${ID}/title    Welcome

Remembers
    Click Element    ${ID}/remember
    Element Attribute Should Match    ${ID}/remember    checked    true

Shows Price
    Browse
    Click Element    xpath=//*[@text="Backpack"]
    Element Text Should Be    ${ID}/detail_price    $8.99

Starts Empty
    Browse
    Element Text Should Be    ${ID}/cart_count    Cart: 0

*** Keywords ***
Browse
    Click Element    xpath=//*[@text="Continue as guest"]
