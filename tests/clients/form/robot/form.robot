*** Settings ***
Resource         appium_session.resource
Suite Setup      Open Session
Suite Teardown   Close Application

*** Variables ***
${ID}          id=com.example.shop:id
${NAME}        ${ID}/username
&{FORM}        promo=id=promo
...            remember=//*[@resource-id="com.example.shop:id/remember"]

*** Test Cases ***
Form
    Element Text Should Be    ${ID}/title    Welcome
    Element Text Should Be    ${NAME}    Username
    Element Text Should Be    ${FORM.promo}    Promo code
    Element Text Should Be    ${FORM.remember}    Remember me
    Id Should Show    terms    Terms
    Id Should Show    sign_in    Sign in

*** Keywords ***
Id Should Show
    [Arguments]    ${id name}    ${text}
    Element Text Should Be    ${ID}/${id name}    ${text}
