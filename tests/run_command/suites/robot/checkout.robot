*** Settings ***
Library          AppiumLibrary    run_on_failure=Nothing
Test Setup       Open Application    SERVER_URL    platformName=Android    automationName=UiAutomator2    appPackage=com.demo
Test Teardown    Close Application

*** Test Cases ***
Pays
    Click Element    id=com.demo:id/pay
    Click Element    id=com.demo:id/done
