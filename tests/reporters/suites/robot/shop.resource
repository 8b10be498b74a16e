*** Settings ***
Library    AppiumLibrary    run_on_failure=No Operation

*** Keywords ***
Open Shop
    Open Application    %{SHOP_URL}    platformName=Android    automationName=UiAutomator2    appPackage=com.demo

Leave Shop
    Click Element    accessibility_id=sign_out
    Close Application

Read Total
    ${total}=    Get Text    accessibility_id=total
    RETURN    ${total}
