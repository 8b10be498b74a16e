*** Settings ***
Documentation    Opens the session that the environment describes. See ../suites.ts.
Library          AppiumLibrary

*** Keywords ***
Open Session
    ${capabilities}=    Evaluate    json.loads(os.environ["APPIUM_CAPABILITIES"])
    Open Application    %{APPIUM_URL}    &{capabilities}
    IF    os.environ["START_PAGE"]    Go To Url    %{START_PAGE}
